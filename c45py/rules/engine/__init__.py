"""The rule generator's inner loops. They take numbers, do no I/O, and release the GIL."""
