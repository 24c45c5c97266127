"""Experiments on the rules: whatif, sweep, balance and review."""
