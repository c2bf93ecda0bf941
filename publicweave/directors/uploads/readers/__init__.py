"""One reader for each kind of upload: a file and its sender's answers in, a filing out. No Django."""
