"""Joins each source's entities into agencies."""

from ledgers.linking.rebuild import link_agencies

__all__ = ["link_agencies"]
