"""A season's rules, and the changes to it, in words."""

from collections.abc import Iterator

from eventstore.season import PlacePoints, PlayersJoined, SeasonDescribed
from replay.season.season_file import assignments, in_points, to_values
from replay.season.streams import Ruling, Season, Step
from replay.tournament.change_notes import ChangeNote
from replay.words import first_few, ordinal


def places_in_words(places: PlacePoints) -> str:
    span = ordinal(places.first) + f" to {ordinal(places.last)}" * (places.last > places.first)
    return span + f", with {places.players} players or more" * bool(places.players)


def awards(rules: SeasonDescribed) -> list[tuple[str, int | float]]:
    """Each thing that earns points, with how many."""
    swiss = "" if rules.cut else "Swiss "
    found = [("Playing", rules.attendance), (f"Each {swiss}win or bye", rules.win), (f"Each {swiss}tie", rules.tie)]
    found += [(places_in_words(each), each.points) for each in rules.places]
    return [(what, in_points(points)) for what, points in found if points]


def title_of(step: Step) -> str:
    if step.undoes:
        return f"Undid change {step.undoes}"
    if step.number == 1:
        return "Made the season"
    return "Said who is who" if step.before.rulings != step.after.rulings else "Changed the season"


def season_effects(before: Season, after: Season, verb: str = "became") -> list[ChangeNote]:
    """What differs. `verb` joins an old value to a new one."""
    found = list(_rules(before.rules, after.rules, verb)) if before.name else []
    found += (_ruling(each, " no longer") for each in sorted(before.rulings - after.rulings, key=repr))
    return found + [_ruling(each, "") for each in sorted(after.rulings - before.rulings, key=repr)]


def _rules(before: SeasonDescribed, after: SeasonDescribed, verb: str) -> Iterator[ChangeNote]:
    if before.removed != after.removed:
        yield ChangeNote("Season", "It is removed from view." if after.removed else "It is back in view.")
    had, has = to_values(before), to_values(after)
    for key in (key for key in had | has if had.get(key) != has.get(key)):
        old, new, title = had.get(key), has.get(key), key.replace("_", " ").capitalize()
        if isinstance(old or new, list | dict):
            was, now = (assignments(each) if isinstance(each, dict) else each or [] for each in (old, new))
            for change, items, others in (("removed", was, now), ("added", now, was)):
                if differing := [each for each in items if each not in others]:
                    yield ChangeNote(title, f"{change} {first_few(differing)}")
        else:
            yield ChangeNote(title, f"“{old}” {verb} “{new}”" if old and new else str(new or "no longer set"))


def _ruling(ruling: Ruling, no_longer: str) -> ChangeNote:
    if isinstance(ruling, PlayersJoined):
        both = " and ".join(f"{name} ({key})" for name, key in zip(ruling.names, ruling.players, strict=True))
        return ChangeNote("Players", f"{both} are{no_longer} one player")
    return ChangeNote("Players", f"The result of {ruling.name} in {ruling.tournament} is{no_longer} a namesake's")
