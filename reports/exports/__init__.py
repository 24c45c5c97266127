"""Results for programs to read: JSON, and rules and position files."""
