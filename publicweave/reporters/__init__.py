"""The reporter's pages: claim and article checks, and Weaver."""
