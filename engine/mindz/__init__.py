"""Coder Mindz."""
