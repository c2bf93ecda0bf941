"""Tables as people save them, and the mapping files that say what their columns mean."""
