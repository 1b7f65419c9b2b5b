"""What the rest of the engine stands on: memory, sorting, threads, events and the innermost loops."""
