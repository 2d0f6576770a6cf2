"""What an organiser decides of a season. Its stream is `season/<id>`, and each batch begins with `files_imported`."""

from eventstore.records import Record
from eventstore.values import Count, Value


class PlacePoints(Value, frozen=True):
    """What the places from `first` to `last` earn in a season.

    points: In hundredths of a point.
    players: The fewest players that the division must have had.
    """

    first: Count
    last: Count
    points: Count
    players: Count = 0


class EventWeight(Value, frozen=True):
    """How much one tournament counts in a season."""

    tournament: str
    percent: Count


class SeasonDescribed(Record, frozen=True, tag="season_described"):
    """Which tournaments a season has, and what earns points in it.

    events: The ids of tournaments that it has. It also has all that fit each of the next four fields that is set.
    since: The first day, as in `2026-03-14`.
    organiser: Their name, or their id at Limitless.
    without: The ids of tournaments that are left out, though they fit.
    attendance: The points for playing, in hundredths of a point, like `win` and `tie`.
    cut: The matches of the top cut earn `win` and `tie` too.
    best: How many of a player's results count, or 0 for all.
    one_table: All divisions share a table.
    removed: It is out of view.
    """

    name: str
    events: tuple[str, ...] = ()
    since: str = ""
    until: str = ""
    organiser: str = ""
    format: str = ""
    without: tuple[str, ...] = ()
    attendance: Count = 0
    win: Count = 0
    tie: Count = 0
    cut: bool = True
    places: tuple[PlacePoints, ...] = ()
    weights: tuple[EventWeight, ...] = ()
    best: Count = 0
    one_table: bool = False
    removed: bool = False


class PlayersJoined(Record, frozen=True, tag="players_joined"):
    """Two of a season's players are one person.

    players: Their keys, such as `id:9900081`, `limitless:mistyq` or `name:mistycerulean`.
    names: What they were called, for the history.
    withdrawn: That is taken back.
    """

    players: tuple[str, str]
    names: tuple[str, str]
    withdrawn: bool = False


class ResultParted(Record, frozen=True, tag="result_parted"):
    """A player's result in one tournament is a namesake's, whose key is then `<player>/<tournament>`.

    name: What they were called, for the history.
    withdrawn: That is taken back.
    """

    player: str
    tournament: str
    name: str
    withdrawn: bool = False


SeasonEvent = SeasonDescribed | PlayersJoined | ResultParted
