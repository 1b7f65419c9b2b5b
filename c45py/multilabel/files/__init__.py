"""Multi-label data files, saved ensembles and downloads."""
