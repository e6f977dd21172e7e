"""Sight for the Coder Mindz mat."""
