"""A tree's stored forms: Release 8's and JSON."""
