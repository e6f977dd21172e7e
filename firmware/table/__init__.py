"""The table loop, and all that the panel may reach."""
