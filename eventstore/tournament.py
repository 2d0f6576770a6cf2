"""What happens in a tournament. Its stream is `tournament/<id>`. No event has a field for a birth date."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from eventstore.records import MatchId, Record
from eventstore.values import Count, DeckEntry, Value

Moment = Annotated[datetime, Meta(tz=True)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Format = Literal["tom", "limitless", "pokedata", "sheet"]
Outcome = Literal["unreported", "won", "tie", "double_loss", "bye", "missed"]
Action = Literal["import", "hand_in", "ruling", "undo"]
PenaltyKind = Literal[
    "caution", "warning", "double_prize", "quadruple_prize", "game_loss", "match_loss", "disqualification"
]
Tiebreaker = Literal["owp", "oowp", "head_to_head", "rounds_played"]


class Tiebreakers(Value, frozen=True):
    """How results become places. Progress in the cut, Swiss phase and points come first, and the roster's order last.

    order: What parts players who are level on points.
    tie_percent: How much of a win a tie is, in a player's win rate.
    bye_is_win: A bye is a win in the win rate. Otherwise it is left out.
    floor_percent: The lowest win rate that a player passes on to their opponents.
    dropped_cap_percent: The highest win rate that a dropped player passes on.
    freeze_dropped: A dropped player's OWP and OOWP stay as they were in the round of the drop.
    pooled_oowp: OOWP is one mean over every opponent's every opponent, and not the mean of the opponents' OWPs.
    cut_in_record: The points and the record that are shown include the cut. The order never rests on those.
    phases_apart: In a second Swiss phase, OWP and OOWP go by that phase's matches alone. Points always carry over.
    earned_bye_counts: An earned bye is a win over an opponent whose win rate is 100%. Otherwise it is like any bye.
    """

    name: str
    order: tuple[Tiebreaker, ...] = ("owp", "oowp")
    win_points: Count = 3
    tie_points: Count = 1
    tie_percent: Percent = 50
    bye_is_win: bool = False
    floor_percent: Percent = 25
    dropped_cap_percent: Percent = 100
    freeze_dropped: bool = False
    pooled_oowp: bool = False
    cut_in_record: bool = False
    phases_apart: bool = False
    earned_bye_counts: bool = True


class Result(Value, frozen=True):
    """How a match of a tournament came out.

    winner: The id of the player who won it, or had the bye.
    games: The games that each player won, in the pairing's order, if that was reported.
    earned: The bye was awarded before the event, and did not fall to an odd player out.
    """

    outcome: Outcome = "unreported"
    winner: str = ""
    games: tuple[Count, Count] | None = None
    earned: bool = False


class Phase(Value, frozen=True):
    """A part of a tournament, as its file describes it.

    best_of: The most games in one of its matches, or 0 if that is not known.
    rounds: How many rounds are planned, or 0 if that is not known.
    """

    number: Count
    cut: bool
    best_of: Count = 0
    rounds: Count = 0


class BannedCard(Value, frozen=True):
    """A card that an event bans, in its file's own words.

    name: `*` for every card of the set.
    set: A set's code or name, or empty for every printing.
    """

    name: str = ""
    set: str = ""
    number: str = ""


class FilesImported(Record, frozen=True, tag="files_imported"):
    """The rest of this batch is one change to a tournament or season: by these files, unless `action` says otherwise.

    files: The event's own files. Those that are handed in are named by their own events.
    undoes: The number, in the tournament's history, of the change that this one takes back.
    """

    files: tuple[str, ...]
    at: Moment
    action: Action = "import"
    undoes: Count = 0


class TournamentDescribed(Record, frozen=True, tag="tournament_described"):
    """What a tournament's files say of it.

    name: Empty if no file names it.
    date: Its first day, as in `2026-03-14`, or empty.
    source_id: The id that the pairing software gave it.
    label: What its files are called, which stands in for a name.
    card_format: The format that its decks are built for, in lower case, such as `standard`. Empty if no file says.
    banned: The cards that it bans, besides those that its format does.
    special_rules: Limitless's codes for its further rules, such as `NO_RULEBOX`.
    organiser: The name of whoever runs it.
    organiser_id: Their id at Limitless.
    online: Whether it is played online, if its file says.
    """

    format: Format
    name: str = ""
    date: str = ""
    source_id: str = ""
    label: str = ""
    phases: tuple[Phase, ...] = ()
    card_format: str = ""
    banned: tuple[BannedCard, ...] = ()
    special_rules: tuple[str, ...] = ()
    organiser: str = ""
    organiser_id: str = ""
    online: bool | None = None


class SettingsChosen(Record, frozen=True, tag="settings_chosen"):
    """What the organiser says of a tournament. A null or empty field leaves the matter to its files.

    paper: It is played on tables, which leave no logs.
    best_of: The most games in a match.
    sample: It came with prizelog.
    removed: It is out of view.
    date: Its first day, as in `2026-03-14`.
    card_format: The id of the format that its decks are built for.
    format_file: The text of that format's TOML file, if it is the organiser's own.
    organiser: The name of whoever runs it.
    """

    name: str = ""
    tiebreakers: Tiebreakers | None = None
    paper: bool | None = None
    best_of: Count = 0
    sample: bool = False
    removed: bool = False
    date: str = ""
    card_format: str = ""
    format_file: str = ""
    organiser: str = ""


class PlayerRegistered(Record, frozen=True, tag="player_registered"):
    """A player entered the tournament, or their entry changed.

    player: Their id in the tournament's files.
    surname: The end of `name`, where the file tells it apart.
    ranked: They get a place. Their results count for their opponents either way.
    """

    player: str
    name: str
    surname: str = ""
    division: str = "Open"
    ranked: bool = True


class PlayerUnregistered(Record, frozen=True, tag="player_unregistered"):
    """A player was struck from the roster."""

    player: str


class RosterOrdered(Record, frozen=True, tag="roster_ordered"):
    """The roster's order, which is the last tiebreaker, is no longer that of registration."""

    players: tuple[str, ...]


class PlayerDropped(Record, frozen=True, tag="player_dropped"):
    """A player left the tournament.

    round: The round in which they left. 0 means the last that they played, and null takes the drop back.
    """

    player: str
    round: Count | None


class TablePaired(Record, frozen=True, tag="table_paired"):
    """Two players were paired, or one has no opponent.

    round: Each stage of a bracket is a round of its own.
    table: Its number, or a bracket's label for the match.
    cut: It is a match of the top cut, and not a Swiss one.
    phase: The number of its phase, or 0 if its file does not say.
    stage: The players left in its stage of the cut, where a sheet names that and not a round: 2 for the final.
    """

    round: Count
    players: Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
    table: str = ""
    cut: bool = False
    phase: Count = 0
    stage: Count = 0


class PairingWithdrawn(Record, frozen=True, tag="pairing_withdrawn"):
    """A pairing was taken back, with its result."""

    round: Count
    players: tuple[str, ...]


class ResultReported(Record, frozen=True, tag="result_reported"):
    """A file gave a pairing a new result, which may be a bye or a missed round. It replaces any correction."""

    round: Count
    players: tuple[str, ...]
    result: Result


class ResultCorrected(Record, frozen=True, tag="result_corrected"):
    """The organiser overruled a result. Importing the old result again does not bring it back."""

    round: Count
    players: tuple[str, ...]
    result: Result
    reason: str
    at: Moment


class PenaltyGiven(Record, frozen=True, tag="penalty_given"):
    """A judge penalised or disqualified a player. A match that it loses has a `result_corrected` of its own.

    number: That of the change which gave it, in the tournament's history. It replaces an earlier one of that number.
    round: The round in whose match it was given, or 0.
    withdrawn: It is taken back.
    """

    number: Count
    player: str
    kind: PenaltyKind
    reason: str
    at: Moment
    round: Count = 0
    withdrawn: bool = False


class PlacePublished(Record, frozen=True, tag="place_published"):
    """A file's own standings give a player this place, or none. It is only ever compared with ours."""

    player: str
    place: Count | None


class DeckRegistered(Record, frozen=True, tag="deck_registered"):
    """The tournament's file gives a player's deck, by its name or its cards or both. Neither takes it back."""

    player: str
    name: str = ""
    cards: tuple[DeckEntry, ...] = ()


class DecklistHandedIn(Record, frozen=True, tag="decklist_handed_in"):
    """A decklist came as a file. It replaces an earlier one of the same name. One with no cards withdraws that."""

    file: str
    cards: tuple[DeckEntry, ...]


class DecklistAssigned(Record, frozen=True, tag="decklist_assigned"):
    """The organiser said whose a decklist is.

    player: Empty to set the file aside.
    by_name: The organiser took that back, so the file's name tells again.
    """

    file: str
    player: str
    by_name: bool = False


class AliasGiven(Record, frozen=True, tag="alias_given"):
    """A player goes by this name in logs and in files' names.

    player: Empty to take the alias back.
    """

    alias: str
    player: str


class LogHandedIn(Record, frozen=True, tag="log_handed_in"):
    """A battle log, or one game of a scoresheet, was handed in for the tournament.

    file: Its path, from the folder or zip that was given. Purging the match empties it.
    round: The round that the scoresheet or the path names, or 0.
    withdrawn: That handing in is taken back.
    """

    match: MatchId
    file: str
    round: Count = 0
    withdrawn: bool = False


class LogPlaced(Record, frozen=True, tag="log_placed"):
    """The organiser said at which table a log was played.

    players: The players' ids, in the order of the log's seats. Empty to set the log aside.
    by_names: The organiser took that back, so the names in the log tell again.
    """

    match: MatchId
    round: Count = 0
    players: tuple[str, ...] = ()
    by_names: bool = False


TournamentEvent = (
    FilesImported
    | TournamentDescribed
    | SettingsChosen
    | PlayerRegistered
    | PlayerUnregistered
    | RosterOrdered
    | PlayerDropped
    | TablePaired
    | PairingWithdrawn
    | ResultReported
    | ResultCorrected
    | PenaltyGiven
    | PlacePublished
    | DeckRegistered
    | DecklistHandedIn
    | DecklistAssigned
    | AliasGiven
    | LogHandedIn
    | LogPlaced
)
