"""Quinlan's C4.5 for Python."""
