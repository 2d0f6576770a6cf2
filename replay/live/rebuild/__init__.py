"""Turns a log's statements into events. This is the importer's hard stage, since a log leaves much unsaid.

Start at `rebuild`, which runs these steps in order. An act (see `acts`) is one thing that the log says happened.

    halves       joins the two lines of a Stadium that is two cards
    plays/       groups the statements by action, and puts Knock Outs, Prizes and promotions in order
    to_acts/     turns each statement into acts
    zones        decides whose cards each act moves, and from which pile, checking each guess with a `ledger`
    hindsight/   decides which Pokémon each act means, where several have one name
    transcribe/  writes the events

Every step may ask `cast` what a card is, `effects` which piles it uses, and `hit_points` what HP it may have.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from eventstore.events import MatchEvent, MatchStarted
from eventstore.records import PokemonSettled
from replay.cards.catalogue import Catalogue
from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.effects import ZoneEffect
from replay.live.rebuild.halves import with_halves_joined
from replay.live.rebuild.hindsight import Hindsight
from replay.live.rebuild.hindsight.findings import Findings
from replay.live.rebuild.hindsight.settlings import with_settlings
from replay.live.rebuild.hit_points import HitPoints
from replay.live.rebuild.ledger import Ledger
from replay.live.rebuild.to_acts import write_acts
from replay.live.rebuild.transcribe.transcriber import transcribe
from replay.live.rebuild.zones import Zones
from replay.live.statements import Log
from replay.rules import Ruleset

__all__ = ["rebuild"]

_SECOND_GUESSES_MAX = 12


class _Solution(Struct):
    acts: list[Act]
    sides: list[Findings]
    cost: int

    @property
    def faults(self) -> int:
        return sum(side.faults for side in self.sides)


def rebuild(
    log: Log,
    catalogue: Catalogue,
    ruleset: Ruleset,
    settled: Sequence[PokemonSettled] = (),
    table: Mapping[str, ZoneEffect] | None = None,
) -> list[MatchEvent]:
    """The events of a log. The ruleset gives the size of a deck and the number of Prizes, and judges nothing.

    settled: What a reviewer has said of single Pokémon.
    table: The effects to go by, by their English names, in place of the cards' scripts.
    """
    log = replace(log, statements=with_halves_joined(log.statements))
    with catalogue.kept_open():
        cast = Cast(log, catalogue, table)
        hit_points = HitPoints(cast)
        zones = Zones(write_acts(log.statements, cast, ruleset.prizes), cast, ruleset.deck_size)
        best = _solve(zones, Hindsight(cast, hit_points), settled)
        header = MatchStarted(
            players=log.players,
            source="live",
            deck_size=ruleset.deck_size,
            ruleset=ruleset.name,
            rules=ruleset.values(),
            cards=cast.facts(),
            viewpoint=cast.viewpoint,
            language=log.language,
            line=log.first_line,
        )
        return transcribe(header, best.acts, best.sides, cast, hit_points)


def _solve(zones: Zones, hindsight: Hindsight, settled: Sequence[PokemonSettled]) -> _Solution:
    """Where the Pokémon do not fit, a guess about zones may be to blame, so each such guess is tried the other way."""

    def solution(ledger: Ledger) -> _Solution:
        acts = with_settlings(ledger.acts, settled)
        return _Solution(acts, [hindsight.look_back(acts, seat) for seat in (0, 1)], ledger.cost)

    best = solution(zones.ledger)
    for key, origin in zones.guesses_about_pokemon()[:_SECOND_GUESSES_MAX]:
        if not hindsight.should_retry(best.faults):
            break
        ledger = zones.read(choices := {**zones.choices, key: origin})
        if ledger.cost <= best.cost and (other := solution(ledger)).faults < best.faults:
            best, zones.choices = other, choices
    best.sides = [hindsight.look_again(best.acts, seat, side) for seat, side in enumerate(best.sides)]
    return best
