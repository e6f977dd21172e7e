"""Computer players, and the hints that they give."""
