"""Options and events in English."""
