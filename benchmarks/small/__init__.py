"""The parts of small_trees.py."""
