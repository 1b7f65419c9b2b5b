"""Rules made from unpruned trees, as Release 8's rule generator makes them."""
