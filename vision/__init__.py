"""A frame in, a sighting out: what lies where, or why that cannot be seen."""
