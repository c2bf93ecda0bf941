"""Finding a government by name. Pages, the API and the pickers all use `find_agencies`."""

from publicweave.reports.search.finding import MAX_QUERY, Match, find_agencies

__all__ = ["MAX_QUERY", "Match", "find_agencies"]
