"""All that the players see, hear and press at the table itself."""
