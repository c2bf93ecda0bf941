"""Who may speak for an agency."""
