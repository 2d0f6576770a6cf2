"""Decides which Pokémon each act means, when a player has several of one name. Later lines of the log are the evidence.

A reading is one way in which the player's Pokémon may stand. Start at `search`, which carries every reading through
the acts and keeps those that the log contradicts least. A Pokémon is certain where they all agree.

readings        the data of a reading
options         the ways in which each kind of act can change a reading
prices          the penalty for each contradiction or unlikely play
vitals, energy  the evidence from damage against HP, and from Energy against costs
narrowing       drops readings when there are too many
settlings       a user's own decisions, which count as lines of the log
findings        the result: an id for each Pokémon, and the doubts that remain
"""

from collections.abc import Sequence

from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hindsight import search
from replay.live.rebuild.hindsight.findings import Findings, findings_of
from replay.live.rebuild.hindsight.options import Options
from replay.live.rebuild.hindsight.prices import WRONG_CARD, WRONG_HP
from replay.live.rebuild.hindsight.search import Beam, Search
from replay.live.rebuild.hit_points import HitPoints

STRICT = Beam(600, strict=True)
LENIENT = Beam(600, spares=60, slack=WRONG_CARD)
WIDEST = Beam(4000, spares=60, slack=WRONG_CARD)


class Hindsight:
    """The searches of one log, which share one allowance of work."""

    def __init__(self, cast: Cast, hit_points: HitPoints) -> None:
        self._options = Options(cast, hit_points)

    def look_back(self, acts: Sequence[Act], seat: int) -> Findings:
        """Most logs have a reading with no fault, so readings with one are kept only if that fails."""
        found = Search(acts, seat, self._options, STRICT)
        return findings_of(Search(acts, seat, self._options, LENIENT) if found.faults else found)

    def look_again(self, acts: Sequence[Act], seat: int, found: Findings) -> Findings:
        """The last resort, which can take seconds: no reading fits, and the right one may have been dropped."""
        if found.overflowed and self.should_retry(found.faults):
            wider = Search(acts, seat, self._options, WIDEST)
            if wider.faults < found.faults:
                return findings_of(wider)
        return found

    def should_retry(self, faults: int) -> bool:
        """Whether these faults are grave enough for another search, and there is work left for one."""
        return faults >= WRONG_HP and self._options.work < search.WORK_MAX
