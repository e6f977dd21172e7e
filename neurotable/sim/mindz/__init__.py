"""The simulated Coder Mindz table."""
