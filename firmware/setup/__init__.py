"""The work behind the set-up guide and `doctor`."""
