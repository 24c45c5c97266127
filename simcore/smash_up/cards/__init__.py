"""The card language: its table of mechanics, checking, compiling to rows, and edits."""
