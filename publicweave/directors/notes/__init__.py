"""Context notes. They explain a figure and never change one."""
