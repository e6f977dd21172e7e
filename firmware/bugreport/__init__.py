"""Makes a bug report, and plays one again."""
