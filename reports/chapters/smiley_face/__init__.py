"""The Smiley Face chapter of a report."""
