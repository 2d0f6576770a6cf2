"""Measurements and long checks. This file keeps a dependency's stray `benchmarks` package from hiding them."""
