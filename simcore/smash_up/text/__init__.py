"""Cards, options and events in English."""
