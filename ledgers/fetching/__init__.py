"""Downloads from the publishers. Nothing here runs unless an operator asks."""
