"""Reading and checking users' files, names and options."""
