"""Sight for amai!."""
