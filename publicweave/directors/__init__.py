"""Accounts, context notes, uploads, and the review that stands between them and the public."""
