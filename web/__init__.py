"""The Flask panel and its API."""
