"""Finds and reads files of cases."""
