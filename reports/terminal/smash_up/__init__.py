"""What is printed about Smash Up alone."""
