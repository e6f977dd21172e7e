"""Cameras and lamps, each behind a small protocol."""
