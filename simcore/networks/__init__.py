"""Networks as data: their files, and the rows that one gives under a set of rules."""
