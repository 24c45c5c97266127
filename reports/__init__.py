"""Charts, HTML pages and terminal tables."""
