"""How a page is drawn: charts, templates and files."""
