"""Pointing to what a plain run lacks."""

STUDY = "`evenhand study --game smiley-face`"
