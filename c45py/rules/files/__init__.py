"""A rule list's stored forms: Release 8's and JSON."""
