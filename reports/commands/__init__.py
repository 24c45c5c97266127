"""The commands: options in, one call, result out.

Each imports what it needs when it runs, and the heavy libraries only after its options are checked, so that `--help`
and a refusal are quick.
"""
