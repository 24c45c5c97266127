"""Numba and its internals: decorators, records, lowering and the cache. Nothing else imports numba."""
