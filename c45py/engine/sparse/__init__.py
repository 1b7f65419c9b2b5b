"""Unweighted cases of which only the non-zero cells are held."""
