"""Cases that all weigh 1. Counts are exact, so columns are ranked once and threads may share the work."""
