"""The compiled core: numbers in, numbers out. No files, no text, no global state."""
