"""Documents that directors send in: stored, read, confirmed, reviewed and published."""
