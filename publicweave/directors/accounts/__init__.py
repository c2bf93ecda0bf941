"""Signing in: what the site adds to django-allauth."""
