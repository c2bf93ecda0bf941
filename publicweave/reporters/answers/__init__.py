"""Weaver's pages."""
