"""One HTML page about a model, which needs no network, no Graphviz and no Python. Start at `document.py`."""
