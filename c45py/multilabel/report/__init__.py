"""Experiments and ensembles as text, tables, records and plots."""
