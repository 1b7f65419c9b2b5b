"""The fitted tree as plain data, and its files."""
