"""A few plain conclusions from one side's matches. Each is given only where the numbers bear it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from dashboard.stats.facts import UNKNOWN_DECK
from dashboard.stats.inference import THIN_BELOW, binomial_test, fisher_test, holm
from replay.words import listed, plural

MATCHES_MAX = 2_000  # Conclusions are about the latest so many.
LOSSES_MIN = 5
SET_UP_TURNS = 3

_LATELY = 20  # About so many matches are the recent ones.
_MATCHUP_MIN = 5
_CHANCE_MAX = 0.05

# The latest decided matches, as `Case`s. A player's own turn n is the match's turn 2n - 1 or 2n.
CASES = f"""SELECT match, last_step AS step, date, player, deck, opponent, opponent_deck, result, local_date, side % 2,
        source, went_first, hand_seen,
        mulligans NOT NULL AND coalesce(first_damage_turn > {SET_UP_TURNS}, true)
            AND coalesce(first_prize_turn > 2 * {SET_UP_TURNS}, true) AS slow,
        ending = 'prizes' OR (ending = 'concession' AND prizes_given > prizes_taken) AS behind
    FROM scope WHERE won NOT NULL ORDER BY date DESC, side DESC LIMIT {MATCHES_MAX}"""


class Case(NamedTuple):
    """One match from the player's side. `step` is where its replay should open."""

    match: str
    step: int
    date: datetime
    player: str
    deck: str
    opponent: str
    opponent_deck: str
    result: str
    local_date: datetime
    seat: int
    source: str
    went_first: bool | None
    hand_seen: bool
    slow: bool
    behind: bool


class Group(NamedTuple):
    """Some of the matches that a conclusion rests on, newest first."""

    label: str
    cases: list[Case]


class Conclusion(NamedTuple):
    """kind: `losses`, `lately`, `matchup` or `going`. The groups of `losses` hold each loss once.

    unreviewed: The ids of the losses in which a review may yet find a missed win.
    """

    kind: str
    headline: str
    detail: str
    groups: list[Group]
    unreviewed: tuple[str, ...] = ()


# For each reviewed match among some, the steps at which each seat missed a sure win.
MissedWins = Callable[[list[str]], Mapping[str, Sequence[tuple[int, int]]]]


def conclude(cases: Sequence[Case], missed_wins: MissedWins) -> list[Conclusion]:
    """cases: Newest first."""
    compared = [*_lately(cases), *_matchups(cases), *_going(cases)]
    corrected = holm([chance for chance, _ in compared])  # Or one of many comparisons would stand out by luck.
    borne_out = sorted(
        (at for at, chance in enumerate(corrected) if chance < _CHANCE_MAX), key=lambda at: compared[at][0]
    )
    return [*_losses(cases, missed_wins), *(compared[at][1] for at in borne_out[:3])]


def _losses(cases: Sequence[Case], missed_wins: MissedWins) -> Iterator[Conclusion]:
    losses, wins = _split(cases, _is_loss)
    # A review can find a missed win only for the player whose hand the match shows.
    reviewable = [case for case in losses if case.hand_seen]
    found = missed_wins([case.match for case in reviewable]) if reviewable else {}
    reviewed = [case for case in reviewable if case.match in found]
    missed = {
        case: steps[0]
        for case in reviewed
        if (steps := [step for seat, step in found[case.match] if seat == case.seat])
    }
    slow, rest = _split((case for case in losses if case not in missed), lambda case: case.slow)
    race, other = _split(rest, lambda case: case.behind)
    groups = [
        Group("Slow starts", [case._replace(step=0) for case in slow]),
        Group("Lost Prize races", race),
        Group("Missed wins", [case._replace(step=step) for case, step in missed.items()]),
        Group("Other", other),
    ]
    if len(losses) < LOSSES_MIN and not missed:
        return
    first, second = sorted(groups[:3], key=lambda group: -len(group.cases))[:2]
    most, fewer = len(first.cases), len(second.cases)
    if 2 * most > len(losses) and binomial_test(most, most + fewer) < _CHANCE_MAX:
        headline = f"Most losses are {_in_a_sentence(first)}: {most:,} of {len(losses):,}."
    else:
        counts = [_counted(group) for group in groups if group.cases]
        headline = f"{plural(len(losses), 'loss', 'losses')}: {listed(counts)}."
    detail = [f"A slow start has no attack damage and no Prize in the player's first {SET_UP_TURNS} turns."]
    if wins:
        detail.append(f"{sum(case.slow for case in wins):,} of {plural(len(wins), 'win', 'wins')} began so too.")
    unreviewed = tuple(case.match for case in reviewable if case.match not in found)
    if waiting := len(unreviewed):
        which = f"{waiting:,} of the losses {'is' if waiting == 1 else 'are'} not" if reviewed else "No loss is"
        detail.append(f"{which} reviewed yet, so missed wins may be among them.")
    if hidden := len(losses) - len(reviewable):
        detail.append(f"A missed win cannot be found in the {hidden:,} that do not show the player's hand.")
    if len(cases) == MATCHES_MAX:
        detail.append(f"These are from the latest {MATCHES_MAX:,} matches.")
    yield Conclusion("losses", headline, " ".join(detail), groups, unreviewed)


def _in_a_sentence(group: Group) -> str:
    return group.label[0].lower() + group.label[1:]


def _counted(group: Group) -> str:
    many = _in_a_sentence(group)
    return plural(len(group.cases), many.removesuffix("s"), many)


# A conclusion, and the chance of so large a difference if there were nothing to it.
_Compared = Iterator[tuple[float, Conclusion]]


def _lately(cases: Sequence[Case]) -> _Compared:
    """Recent and earlier matches part between two days, since the order within a day may be that of the import."""
    cuts = range(THIN_BELOW, min(len(cases) - THIN_BELOW, 3 * _LATELY) + 1)
    between_days = (at for at in cuts if cases[at].local_date.date() != cases[at - 1].local_date.date())
    cut = min(between_days, key=lambda at: abs(at - min(_LATELY, len(cases) / 2)), default=None)
    if cut is None:
        return
    recent, earlier = cases[:cut], cases[cut:]
    since = f"since {recent[-1].local_date:%Y-%m-%d}"

    def change(holds: Callable[[Case], bool], what: str, more: str, fewer: str) -> tuple[float, Conclusion]:
        now, before = list(filter(holds, recent)), list(filter(holds, earlier))
        headline = more if len(now) / len(recent) > len(before) / len(earlier) else fewer
        shares = _share(len(now), len(recent)), _share(len(before), len(earlier))
        detail = f"{shares[0]} matches {since} were {what}, and {shares[1]} before."
        groups = [Group(f"{what[0].upper()}{what[1:]} {since}", now), Group("Before that", before)]
        return fisher_test(len(now), len(recent), len(before), len(earlier)), Conclusion(
            "lately", headline, detail, groups
        )

    yield change(_is_loss, "losses", "The win rate has fallen lately.", "The win rate has risen lately.")
    yield change(
        lambda case: case.slow, "slow starts", "Slow starts are more common lately.", "Slow starts are rarer lately."
    )
    for deck in _common_opponents(cases):
        more, fewer = f"{deck} turns up more often lately.", f"{deck} turns up less often lately."
        yield change(_against(deck), f"against {deck}", more, fewer)


def _matchups(cases: Sequence[Case]) -> _Compared:
    for deck in _common_opponents(cases):
        against, others = _split(cases, _against(deck))
        if len(others) >= THIN_BELOW:
            verdict = "hard" if _win_rate(against) < _win_rate(others) else "good"
            detail = f"{_won(against)} matches against it were won, and {_won(others)} against other decks."
            groups = [Group(f"Against {deck}", against)]
            yield _differ(against, others), Conclusion("matchup", f"{deck} is a {verdict} matchup.", detail, groups)


def _going(cases: Sequence[Case]) -> _Compared:
    first, second = _split((case for case in cases if case.went_first is not None), lambda case: bool(case.went_first))
    if min(len(first), len(second)) >= THIN_BELOW:
        better = "first" if _win_rate(first) > _win_rate(second) else "second"
        detail = f"{_won(first)} matches were won going first, and {_won(second)} going second."
        groups = [Group("Going first", first), Group("Going second", second)]
        yield _differ(first, second), Conclusion("going", f"Going {better} goes better.", detail, groups)


def _common_opponents(cases: Sequence[Case]) -> list[str]:
    met = Counter(case.opponent_deck for case in cases if case.opponent_deck != UNKNOWN_DECK)
    return [deck for deck, matches in met.most_common(5) if matches >= _MATCHUP_MIN]


def _against(deck: str) -> Callable[[Case], bool]:
    return lambda case: case.opponent_deck == deck


def _is_loss(case: Case) -> bool:
    return case.result == "loss"


def _split(cases: Iterable[Case], holds: Callable[[Case], bool]) -> tuple[list[Case], list[Case]]:
    parts: tuple[list[Case], list[Case]] = [], []
    for case in cases:
        parts[not holds(case)].append(case)
    return parts


def _wins(cases: Sequence[Case]) -> int:
    return len(cases) - sum(map(_is_loss, cases))


def _win_rate(cases: Sequence[Case]) -> float:
    return _wins(cases) / len(cases)


def _won(cases: Sequence[Case]) -> str:
    return _share(_wins(cases), len(cases))


def _share(hits: int, cases: int) -> str:
    return f"{hits:,} of {cases:,}"


def _differ(some: Sequence[Case], others: Sequence[Case]) -> float:
    return fisher_test(_wins(some), len(some), _wins(others), len(others))
