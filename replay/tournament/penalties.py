"""Recording a judge's penalty. Undoing the change of its number takes it back."""

from datetime import UTC, datetime

from eventstore.errors import InputError
from eventstore.tournament import PenaltyGiven, PenaltyKind
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.change_history import steps
from replay.tournament.consequences import what_depends_on
from replay.tournament.forfeits import TITLES, table_of
from replay.tournament.model import Tournament
from replay.tournament.names import Directory
from replay.tournament.saving import ruling

_KINDS: dict[str, PenaltyKind] = {simplified(word): kind for kind, title in TITLES.items() for word in (kind, title)}
_KINDS |= {"dq": "disqualification", "disqualified": "disqualification"}


def give_penalty(
    library: Library, tournament_id: str, player: str, kind: str, reason: str, round_: int = 0
) -> PenaltyGiven:
    """Record a penalty, such as `warning`, `match-loss` or `disqualification`. No site shows it or its reason.

    round_: The round in whose match it was given. A match loss or a disqualification loses that match.
    """
    if not (known := _KINDS.get(simplified(kind))):
        raise InputError(f"{kind!r} is not a penalty. Choose from {', '.join(TITLES).replace('_', '-')}.")
    if not reason.strip():
        raise InputError("A penalty needs a reason.")
    if known in ("game_loss", "match_loss") and not round_:
        raise InputError(f"A {TITLES[known].lower()} needs the round whose match it applies to.")
    with ruling(library, tournament_id) as tournament:
        player, number = Directory(tournament).find(player), len(steps(library, tournament)) + 1
        penalty = PenaltyGiven(number, player, known, reason.strip(), datetime.now(UTC).replace(microsecond=0), round_)
        if round_ and not table_of(tournament, penalty):
            raise InputError(f"{tournament.name_of(player)} has no pairing in round {round_}.")
        if known == "disqualification" and player in tournament.disqualified:
            raise InputError(f"{tournament.name_of(player)} is disqualified already.")
        tournament.penalties[str(number)] = penalty
    return penalty


def warnings_for_penalty(before: Tournament, after: Tournament, penalty: PenaltyGiven) -> list[str]:
    """The later matches that depend on a result which it changed, or why a game loss changed none."""
    if not (table := table_of(before, penalty)):
        return []
    if table.result != after.pairings[table.key].result:
        return list(filter(None, [what_depends_on(before, table)]))
    if penalty.kind == "game_loss" and not before.best_of(table):
        return ["The event's “best of” is not set, so the game loss leaves the match's result as it is reported."]
    return []
