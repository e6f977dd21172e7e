"""Matches as files. docs/formats.md describes each."""
