"""The board, the cards, a position, and every way in which a turn can end."""
