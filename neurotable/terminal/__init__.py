"""What all commands are made of, those of `cli` and the games' own: common flags, and their output."""
