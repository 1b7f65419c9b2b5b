"""The compiled loop that turns lines into cells."""
