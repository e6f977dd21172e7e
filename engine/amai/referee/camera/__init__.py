"""The referee that watches the bench."""
