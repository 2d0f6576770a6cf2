"""Runs a function over many items, in this process, on a pool of processes or on a Dask cluster.

Start at `workers`, which gives the executor. `runs` saves results as they come, so that a long job can be resumed.
"""

from replay.parallel.local_file import LocalFile
from replay.parallel.mapping import cores, map_chunks, workers

__all__ = ["LocalFile", "cores", "map_chunks", "workers"]
