"""The table of mechanics: a row for each verb, trigger, ongoing effect and other word of a faction file.

The codes, the checker, the JSON Schema, the English and the reference page all come from these rows, and the kernels
read their columns as flags. docs/contributing.md shows how to add one. Nothing here loads numba.
"""
