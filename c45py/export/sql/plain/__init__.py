"""The query for one dialect. It is made of plain comparisons, and trusts the types of the columns."""
