"""Messages, and the languages in which they are said."""
