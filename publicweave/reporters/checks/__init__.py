"""Checking a claim or an article on the site, and keeping the result at a private address."""
