"""What is printed about Smiley Face alone."""
