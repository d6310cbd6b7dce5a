"""Table-driven search, compiled by Numba. Importing a module from here imports Numba."""
