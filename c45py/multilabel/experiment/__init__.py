"""Cross-validates multi-label learners under label noise."""
