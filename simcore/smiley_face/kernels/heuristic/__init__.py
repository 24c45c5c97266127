"""The hand-written agent."""
