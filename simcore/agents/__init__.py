"""Agents as users name them."""
