"""The search for the best tree with few leaves. Start reading at `search.py`."""
