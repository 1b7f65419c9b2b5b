"""A model as one SQL query over a table ``cases``."""
