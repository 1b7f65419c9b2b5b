"""Pruning by pessimistic errors, with subtree raising."""
