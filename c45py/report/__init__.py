"""Trees, traces and tables as text, exports and pictures."""
