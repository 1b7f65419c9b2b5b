"""Release 8's report: trees, traces and tables as text."""
