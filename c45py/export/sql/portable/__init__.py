"""The query that needs no dialect. It cleans each cell, and walks a tree of any depth by recursion."""
