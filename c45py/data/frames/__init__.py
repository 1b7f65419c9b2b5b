"""Reads tables in memory: frames, arrays and dictionaries."""
