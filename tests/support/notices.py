"""Keeps notices for a test to look at."""


def collect(lines):
    """A `Notify` that adds each notice to `lines`, as text in the library's spelling."""
    return lambda notice: lines.append(str(notice))
