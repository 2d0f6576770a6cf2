"""Maps over many items, on this process, a pool of processes or a Dask cluster. Start at `workers`."""

from replay.parallel.local_file import LocalFile
from replay.parallel.mapping import cores, map_chunks, workers

__all__ = ["LocalFile", "cores", "map_chunks", "workers"]
