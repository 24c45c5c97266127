"""The confidence level of every interval. Loads no library, so that checking options stays quick."""

from statistics import NormalDist

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
