"""Pages as PDFs and as files that stand alone."""
