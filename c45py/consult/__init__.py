"""The interview that classifies one case, from answers that may be unsure. It does no I/O of its own."""
