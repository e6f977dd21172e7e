"""The cards, a position, and whether a turn is legal."""
