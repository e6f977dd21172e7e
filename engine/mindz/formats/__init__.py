"""Matches and questions as files hold them."""
