"""Options, and the ways to learn a tree from a table."""
