"""Runs the table."""
