"""Cases with weights, kept in Release 8's order, on which sums of fractions depend."""
