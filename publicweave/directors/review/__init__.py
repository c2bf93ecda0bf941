"""The one queue, and the decisions taken on it."""
