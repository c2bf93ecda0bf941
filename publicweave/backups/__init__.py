"""Backups that do not depend on the database that they came from. docs/deploying.md gives the format."""
