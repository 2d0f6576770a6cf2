"""Events back to the text of a battle log.

The `writer` words each event and lays its lines out on a `page`, and `damage` explains a hit.
"""

from replay.live.write.writer import write_log

__all__ = ["write_log"]
