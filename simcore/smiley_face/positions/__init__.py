"""Reading, applying and saving positions."""
