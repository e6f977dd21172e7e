"""What is printed for amai!."""
