#!/usr/bin/env python
"""The `publicweave` command, for a checkout."""

from publicweave.cli import main

if __name__ == "__main__":
    main()
