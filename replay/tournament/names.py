"""Players' names: finding who is meant by one, and shortening them for publication."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from eventstore.errors import InputError
from eventstore.tournament import PlayerRegistered
from replay.files.sheets.reading import simplified
from replay.tournament.model import Tournament
from replay.tournament.name_search import letters_of, plain

_NAME_WORDS_MAX = 6
_ID_INSIDE_A_WORD_MIN = 4
# A Play! Pokémon id has up to seven digits, and the roster may lack it. A year may follow it. Eight may be a day.
_ID_OR_ADDRESS = re.compile(r"(?<!\d)(?:\d{5,7}|\d{9,})(?!\d)|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def words(text: str) -> list[str]:
    return list(filter(None, map(simplified, re.split(r"[\s_\-.,;/\\()\[\]+&]+", text))))


def slug(text: str) -> str:
    """The text's words in lower case, joined by hyphens. It is safe in a file's name and in an address."""
    return "-".join(words(text))


class Directory:
    """Finds the player whom a name means. An alias counts before an id, and an id before a name on the roster."""

    def __init__(self, tournament: Tournament) -> None:
        players = self._players = tournament.players
        names = [(entry.name, player) for player, entry in players.items()]
        aliases = {simplified(alias): player for alias, player in tournament.aliases.items()}
        self._levels = [
            _index((alias, player) for alias, player in aliases.items() if player in players),
            _index((player, player) for player in players),
            _index(names),
            _index((_surname_first(entry), player) for player, entry in players.items()),
        ]
        self._by_word = _index((word, player) for name, player in names for word in words(name))

    def exactly(self, name: str) -> list[str]:
        """The players who go by this whole name. Case, accents, spaces and punctuation do not matter."""
        key = simplified(name)
        return next((level[key] for level in self._levels if key in level), [])

    def within(self, text: str) -> list[str]:
        """The players whose whole name is the longest that a text, such as a file's name, holds."""
        parts = words(text)
        runs = {
            "".join(parts[start : start + length])
            for length in range(1, _NAME_WORDS_MAX + 1)
            for start in range(len(parts) - length + 1)
        }
        known = {run: players for run in runs if (players := self.exactly(run))}
        outermost = [run for run in known if not any(run != other and run in other for other in known)]
        return sorted({player for run in outermost for player in known[run]})

    def likely(self, text: str) -> list[str]:
        """The players who share a word with a text, those with the most first."""
        shared = Counter(player for word in words(text) for player in self._by_word.get(word, ()))
        return [player for player, _ in shared.most_common()]

    def find(self, name: str) -> str:
        """The player whom the organiser means by an id, a name, an alias or a part of a name."""
        if name in self._players:
            return name
        wanted = set(words(name))
        found = self.exactly(name) or [
            player for player in self.likely(name) if wanted <= set(words(self._players[player].name))
        ]
        if not found:
            raise InputError(f"No player of this tournament is called {name!r}.")
        if len(found) > 1:
            listed = ", ".join(f"{self._players[player].name} ({player})" for player in found[:5])
            raise InputError(f"{name!r} may be any of {len(found)} players, such as {listed}. Give the id.")
        return found[0]


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for name, player in dict.fromkeys(pairs):
        if key := simplified(name):
            index[key].append(player)
    return dict(index)


def given_and_surname(entry: PlayerRegistered) -> tuple[str, str]:
    """A player's given name and surname. Where the file does not say, all but the first word is the surname."""
    if entry.surname and entry.name != entry.surname:
        return entry.name.removesuffix(entry.surname).strip(), entry.surname
    surname, comma, given = map(str.strip, entry.name.partition(","))
    if comma and given:
        return given, surname
    if " " in entry.name or simplified(entry.name) == entry.player:
        given, _, surname = entry.name.partition(" ")
        return given, surname
    return _split_joined(entry.name)


def _split_joined(name: str) -> tuple[str, str]:
    """The two parts of a name with no space, such as `ash_ketchum`, `A.Ketchum`, `ashKetchum` or `AKetchum`."""
    shape = "".join("A" if each.isupper() else "a" if each.isalpha() else each for each in name)
    joined = re.match(r"([Aa]+)[-_./+]+(?=[Aa]{2})|([Aa]a{2,})(?=Aaa)|(A)(?=Aaaa)", shape)
    return (name[: joined.end(joined.lastindex or 0)], name[joined.end() :]) if joined else (name, "")


def _surname_first(entry: PlayerRegistered) -> str:
    return " ".join(reversed(given_and_surname(entry)))


def public_names(tournament: Tournament, *, full: bool = False) -> dict[str, str]:
    """Each player's name for publication, such as `Ash K.`, or with `full` their whole name. Neither gives their id."""
    ids = {simplified(player) for player in tournament.players if tournament.about.format == "limitless"}
    return numbered({player: public_name(tournament, player, ids, full=full) for player in tournament.players})


def public_name(tournament: Tournament, player: str, user_names: set[str], *, full: bool) -> str:
    """One player's, which a namesake may share. It holds none of these `user_names`, which are simplified."""
    entry = tournament.players[player]
    name = without_numbers(entry.name if full else _shortened(entry))
    long_words = (word for word in words(name) if len(word) >= _ID_INSIDE_A_WORD_MIN and not word.isdigit())
    others = sorted(user_names.intersection(long_words))
    # Outside Limitless, a name that is an id is one that the organiser typed, and may be a real one.
    is_the_name = tournament.about.format != "limitless" and slug(player).startswith(slug(entry.name))
    for each in () if is_the_name and (full or name.istitle()) else (player, *others):
        name = _without_id(name, each)
    return name


def has_no_id(tournament: Tournament, player: str) -> bool:
    """Whether a player's id was made from their name, since the file gave them none."""
    from_name = slug(player).startswith(slug(tournament.name_of(player)))
    return from_name and tournament.about.format not in ("tom", "limitless")


def distinct_names(tournament: Tournament) -> dict[str, str]:
    """Each player's whole name, for the organiser's eyes."""
    return numbered({player: entry.name for player, entry in tournament.players.items()})


def numbered(names: dict[str, str]) -> dict[str, str]:
    """Players who would share a name are told apart by a number."""
    shared, seen, distinct = Counter(names.values()), Counter[str](), {}
    for player, name in names.items():
        seen[name] += 1
        distinct[player] = f"{name} ({seen[name]})" if shared[name] > 1 else name
    return distinct


def _shortened(entry: PlayerRegistered) -> str:
    given, surname = given_and_surname(entry)
    first, *more = given.split(" ")
    given = " ".join([first, *(word for word in more if simplified(word) not in words(surname))])
    initial = next((letter for letter in surname if letter.isalnum()), "")
    return f"{given} {initial.upper()}." if initial else given


def without_numbers(text: str) -> str:
    """A text less whatever looks like a player's id or an email address."""
    return _ID_OR_ADDRESS.sub("…", text)


def _halved(name: str) -> str:
    """Enough of a user name for its owner to know it, and too little to find them by."""
    return f"{name[: len(name) // 2]}…"


def _without_id(name: str, player: str) -> str:
    """Cut a player's id in half wherever a name holds it, unless it is the `Ash` of `Ash Ketchum`."""
    letters, wanted = letters_of(name), plain(player)
    is_short = len(wanted) < _ID_INSIDE_A_WORD_MIN
    if not wanted or (is_short and wanted.isdigit()):
        return name
    for found in reversed(list(re.finditer(re.escape(wanted), letters.plain))):
        span = letters.span(*found.span())
        word = name[span]
        is_given_name = word.isalpha() and word.istitle() and " " in name and not span.start
        is_whole_name = " " in word and " " not in player  # as when Ash Ketchum is `ashketchum`
        if not (is_given_name or is_whole_name or (is_short and not letters.edges.issuperset(found.span()))):
            name = name[: span.start] + _halved(word) + name[span.stop :]
    return name
