"""A study: a run, its experiments, and its findings under other conditions."""
