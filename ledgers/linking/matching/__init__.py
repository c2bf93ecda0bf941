"""Decides which entities are one government. Pure: the same profiles give the same agencies, in any order."""
