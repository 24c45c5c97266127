"""Questions about runs: tables in, small tables of estimates out."""
