"""A tree in other forms: pictures, code, rules and predictions."""
