"""The panel's pages and API, by topic."""
