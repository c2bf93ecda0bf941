"""A made-up state, written in the publishers' own formats so that the real importers load it."""
