"""The simulated amai! bench."""
