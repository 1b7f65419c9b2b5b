"""What a test is worth: gain, cuts, groups of values, and the choice among attributes."""
