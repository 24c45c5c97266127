"""Agents as users name them, and strategy files."""
