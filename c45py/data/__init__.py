"""Schemas, tables of cases, and one reader for each format."""
