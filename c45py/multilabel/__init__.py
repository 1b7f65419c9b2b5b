"""Classifier chains, their measures, and the noise experiment."""
