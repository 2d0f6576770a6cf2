"""A results sheet that an organiser typed: a row for each table of each round."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.tournament import DeckRegistered, PlayerRegistered, Result
from replay.files.sheets.reading import SheetRow, read_sheet, simplified
from replay.scoresheet.template import guided_sheet
from replay.tournament.formats.event_file import (
    ROUNDS_MAX,
    EventFile,
    earned_bye,
    is_remark,
    loss_for_all,
    phase_in,
    tidy,
    win_for,
)
from replay.tournament.model import UNREPORTED, Pairing
from replay.tournament.names import slug

GUIDE = {
    "Round": "Required. A number, or Top 8, Semi-final, Third place or Final. If empty, as in the row above.",
    "Table": "The table's number.",
    "Player 1": "Required. Spell a name the same way in every round; case and accents do not matter.",
    "Player 2": "Required. The opponent, Bye, Earned bye (awarded beforehand), or Missed (by a late entrant).",
    "Winner": "A name, 1 or 2, Tie, or Double loss. Leave it empty until the result is in.",
    "Division": "Such as Masters. Each division is ranked apart.",
    "Dropped": "Who left after this round: a name, 1 or 2, or Both.",
    "Player 1 deck": "The name of the deck. Once for each player is enough.",
    "Player 2 deck": "The same for the opponent.",
    "Stage": "Swiss 2 for the rounds of a second Swiss phase, or Cut for a numbered round of the cut.",
}


def _of_seat(seat: int, word: str, letter: str, *others: str) -> dict[str, tuple[str, ...]]:
    spellings = (f"player {seat}", f"p{seat}", f"player {word}", f"player {letter}", *others)

    def of(*whats: str) -> tuple[str, ...]:
        return (*(f"{who} {what}" for who in spellings for what in whats), *(f"{what} {seat}" for what in whats))

    return {
        f"player_{seat}": (*spellings, *of("name")),
        f"id_{seat}": of("id"),
        f"deck_{seat}": of("deck"),
        f"games_{seat}": of("games", "score", "wins"),
    }


COLUMNS = {
    "round": ("rd", "rnd", "round no", "round number", "runde", "ronda", "rodada"),
    "table": ("table no", "table number", "tbl", "pairing", "match", "tisch", "mesa"),
    **_of_seat(1, "one", "a", "player"),
    **_of_seat(2, "two", "b", "opponent"),
    "winner": ("won by", "winner name", "winning player", "won"),
    "result": ("outcome", "score"),
    "division": ("age division", "age group", "category"),
    "stage": ("phase",),
    "dropped": ("drop", "drops"),
}
REQUIRED = ("round", "player_1", "player_2")

_BYE = ("bye", "freilos", "randombye")
_EARNED_BYE = re.compile(r"(?:earned|awarded|r\d+)bye|bye(?:earned|awarded)")
_MISSED = ("missed", "missedround", "late", "absent")
_TIE = ("tie", "tied", "draw", "drawn", "t", "d", "id", "intentionaldraw")
_DOUBLE_LOSS = ("doubleloss", "dl", "bothlost", "bothlose")
_SEATS = {
    **dict.fromkeys(("1", "p1", "player1", "playerone", "playera"), 0),
    **dict.fromkeys(("2", "p2", "player2", "playertwo", "playerb", "opponent"), 1),
}
_FIRST_PLAYERS_RESULT = {**dict.fromkeys(("w", "win", "won"), 0), **dict.fromkeys(("l", "loss", "lost", "lose"), 1)}
# A stage of the cut, by the number of players left in it.
_STAGES = {"quarter|qf": 8, "semi|sf": 4, "third|3rd|bronze|(?:the|grand)?final|f$": 2}
_SCORE = re.compile(r"(\d) ?[-–:] ?(\d)(?: ?[-–:] ?\d)?")


def results_template(suffix: str) -> bytes:
    """A blank results sheet, as `.csv` or else as a workbook that explains each column."""
    return guided_sheet("Results", [list(GUIDE)], GUIDE, suffix)


def read_typed(data: bytes) -> EventFile:
    rows = read_sheet(data, COLUMNS, REQUIRED)
    if rows and not {"winner", "result", "games_1"} & rows[0].headers.keys():
        raise InputError("The sheet has no column for the results. Head one 'Winner'.")
    file = EventFile("sheet", every_round=False)
    seated: dict[tuple[int, str], SheetRow] = {}
    for row, number, stage in _rounds(rows):
        players = _players(file, row)
        for seat, player in enumerate(players, 1):
            if (earlier := seated.setdefault((number, player), row)) is not row or players.count(player) > 1:
                problem = f"{file.players[player].name} already plays in this round, in {earlier.place.lower()}"
                raise row.error(f"player_{seat}", f"{problem}. If two players share a name, tell them apart")
        table = re.sub(r"^(?:table ?|#)?0*(\d+)(?:[.,]0+)?$", r"\1", row.get("table"), flags=re.IGNORECASE)
        cut = bool(stage) or _is_cut(row)
        phase = 0 if cut else phase_in(row.get("stage"))
        file.pairings.append(Pairing(number, players, _result(row, players), table, cut, phase, stage=stage))
        file.drops |= dict.fromkeys(_dropped(row, players), number)
    if not file.pairings:
        raise InputError("The sheet has a header, but no pairing under it.")
    return file


def _rounds(rows: Sequence[SheetRow]) -> list[tuple[SheetRow, int, int]]:
    """Each pairing's row, with its round and any named stage's size. Named stages follow the numbered rounds."""
    found, latest = [], None
    for row in rows:
        if not row.get("player_1") and not row.get("player_2") and is_remark(row):
            if re.fullmatch(r"(?:round|r)? ?\d+", row.get("round").lower()) or _players_left(row):
                latest = row  # a heading for the rows under it
            continue
        latest = row if row.get("round") else latest
        if latest is None:
            raise row.error("round", "it is empty, and so is every round above it")
        left = _players_left(latest)
        if not left and not latest.whole_number("round", ROUNDS_MAX):
            raise latest.error("round", "rounds count from 1")
        found.append((row, -left or latest.whole_number("round") or 0))
    last = max((number for _, number in found if number > 0), default=0)
    stages = sorted({number for _, number in found if number < 0})
    return [
        (row, number, 0) if number > 0 else (row, last + 1 + stages.index(number), -number) for row, number in found
    ]


def _players_left(row: SheetRow) -> int:
    word = simplified(row.get("round"))
    if top := re.fullmatch(r"(?:top|t|roundof)(\d{1,3})", word):
        return int(top[1])
    return next((left for pattern, left in _STAGES.items() if re.match(pattern, word)), 0)


def _is_cut(row: SheetRow) -> bool:
    word = simplified(row.get("stage"))
    if not word or re.search("swiss|robin", word):
        return False
    cut = bool(re.search("cut|top|elim|final|playoff|bracket", word))
    if not cut and not phase_in(row.get("stage")):
        raise row.error("stage", f"{row.get('stage')!r} is neither Swiss, a phase such as Swiss 2, nor Cut")
    return cut


def _players(file: EventFile, row: SheetRow) -> tuple[str, ...]:
    """Register the row's players, and return their ids."""
    words = {seat: simplified(row.get(f"player_{seat}")) for seat in (1, 2)}
    seats = [
        seat for seat, word in words.items() if word not in ("", *_BYE, *_MISSED) and not _EARNED_BYE.fullmatch(word)
    ]
    if not seats:
        raise row.error("player_1", "a pairing needs a player")
    players = []
    for seat in seats:
        name = tidy(row.get(f"player_{seat}"))
        player = row.get(f"id_{seat}") or slug(name)
        entry = file.players.setdefault(player, PlayerRegistered(player, name))
        if division := _division(row.get("division")):
            if entry.division not in ("Open", division):
                raise row.error("division", f"{name} is in {entry.division} in an earlier row")
            file.players[player] = replace(entry, division=division)
        if deck := row.get(f"deck_{seat}"):
            file.decks[player] = DeckRegistered(player, tidy(deck))
        players.append(player)
    return tuple(players)


def _division(text: str) -> str:
    usual = {"masters?|ma": "Masters", "seniors?|sr": "Senior", "juniors?|jr": "Junior"}
    return next((name for pattern, name in usual.items() if re.fullmatch(pattern, simplified(text))), text.title())


def _result(row: SheetRow, players: tuple[str, ...]) -> Result:
    if len(players) == 1:
        return _result_alone(row, players)
    said = {column: _said(row, column, players) for column in ("winner", "result") if row.get(column)}
    first, second = row.whole_number("games_1", 9), row.whole_number("games_2", 9)
    if first or second:
        said["games_1"] = _by_score(players, (first or 0, second or 0))
    if "winner" in said and (score := said.get("result")) and score.games and score.winner:
        # Beside a winner's name, people write 2-1 whichever side won.
        games = sorted(score.games, reverse=said["winner"].winner == players[0])
        said["result"] = _by_score(players, (games[0], games[1]))
    if len({(result.outcome, result.winner) for result in said.values()}) > 1:
        first_column, *_, last_column = said
        raise row.error(last_column, f"it contradicts the column {row.headers[first_column]!r}")
    return max(said.values(), key=lambda result: result.games is not None, default=UNREPORTED)


def _result_alone(row: SheetRow, players: tuple[str, ...]) -> Result:
    words = {simplified(row.get(column)) for column in ("player_1", "player_2", "winner", "result")}
    if words & {*_MISSED, "l", "loss", "lost"}:
        return loss_for_all(players)
    if any(map(_EARNED_BYE.fullmatch, words)):
        return earned_bye(players[0])
    name = simplified(row.get("player_1") or row.get("player_2"))
    if words & {*_BYE, "w", "win", "won"} or simplified(row.get("winner") or row.get("result")) == name:
        return win_for(players[0], players)
    raise row.error("player_2", "it is empty. Write the opponent, or Bye, or Missed")


def _said(row: SheetRow, column: str, players: tuple[str, ...]) -> Result:
    text = row.get(column)
    word = simplified(text)
    if (seat := _seat(row, re.sub(r" (?:wins|won)$", "", text, flags=re.IGNORECASE))) is not None:
        return win_for(players[seat], players)
    if word in _FIRST_PLAYERS_RESULT:
        return win_for(players[_FIRST_PLAYERS_RESULT[word]], players)
    if word in _TIE or text in ("½-½", "1/2-1/2", "0.5-0.5"):
        return Result("tie")
    if word in _DOUBLE_LOSS:
        return loss_for_all(players)
    if (score := _SCORE.fullmatch(text)) and (int(score[1]) or int(score[2])):
        return _by_score(players, (int(score[1]), int(score[2])))
    if word in ("", "pending", "tbd", "na"):
        return UNREPORTED
    if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?[-/. ][^\W\d]{3}\.?|\d\d?[/.]\d\d?[/.]\d{2,4}", text):
        raise row.error(column, f"{text!r} looks like a score that the spreadsheet made a date of. Write the winner")
    raise row.error(column, f"{text!r} is not clearly {_either(row)}. Write a whole name, 1 or 2, Tie or Double loss")


def _by_score(players: tuple[str, ...], games: tuple[int, int]) -> Result:
    return Result("tie", games=games) if games[0] == games[1] else Result("won", players[games[0] < games[1]], games)


def _seat(row: SheetRow, text: str) -> int | None:
    """The player that a cell gives by name or id, by 1 or 2, or by a word that only one of the names has."""
    word = simplified(re.sub(r"^(\d)[.,]0+$", r"\1", text))
    names = [row.get("player_1"), row.get("player_2")]
    for cells in (names, [row.get("id_1"), row.get("id_2")]):
        if word and (keys := [simplified(cell) for cell in cells]).count(word) == 1:
            return keys.index(word)
    if word in _SEATS and not text.startswith("-"):
        return _SEATS[word]
    having = [seat for seat, name in enumerate(names) if len(word) > 1 and word in map(simplified, name.split())]
    return having[0] if len(having) == 1 else None


def _dropped(row: SheetRow, players: tuple[str, ...]) -> tuple[str, ...]:
    text = row.get("dropped")
    if simplified(text) in ("", "no", "none", "na", "false"):
        return ()
    if simplified(text) == "both" or len(players) == 1:
        return players
    if (seat := _seat(row, text)) is None:
        raise row.error("dropped", f"{text!r} is not clearly {_either(row)}. Write a whole name, 1 or 2, or Both")
    return (players[seat],)


def _either(row: SheetRow) -> str:
    return f"{row.get('player_1')!r} or {row.get('player_2')!r}"
