"""A simulated table, whose frames go through the real sight."""
