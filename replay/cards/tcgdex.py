"""Fetch every card from TCGdex: facts in English, names in each other language, and the decklist codes of new sets."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from eventstore.errors import PrizelogError
from replay.cards.names import LANGUAGES
from replay.cards.printing import Printing
from replay.cards.records import Record, to_printing
from replay.cards.sets import CardSet, card_set, is_listed
from replay.files.downloading import Downloader, DownloadError, FailedTryError

PAGE_SIZE = 500
_WAIT_MAX = 60.0
_GAP = 0.25  # Of `pause`, between requests. The hosted service refuses connections after hundreds of quick ones.
_CARDS_EXPECTED = 24_000  # The service gives no total. This only paces the progress bar.
_POCKET = "tcgp"

_SETS = "{ sets { id name releaseDate tcgOnline serie { id } } }"
# Without `filters`, or with any directive before `@locale`, the service answers `cards: null`.
_CARDS = (
    "query($page: Int!, $lang: String!) "
    "{ cards(filters: {}, pagination: {page: $page, itemsPerPage: %d}) @locale(lang: $lang) { %s } }"
)
_FACTS = (
    "id localId name set { id } category hp types stage evolveFrom trainerType energyType retreat regulationMark "
    "rarity effect image attacks { name cost damage effect } abilities { name effect } "
    "weaknesses { type value } resistances { type value }"
)
_NAMES = "id name attacks { name } abilities { name }"
_MOVES = ("attacks", "abilities")

Json = dict[str, Any]
T = TypeVar("T")


class SyncError(PrizelogError):
    """The card service could not be reached, or its answers could not be used."""

    def __init__(self, url: str, cause: str) -> None:
        super().__init__(f"The cards could not be fetched from {url}: {cause}. The catalogue is unchanged.")


class Service:
    """TCGdex at one address. `timeout` is for one answer; `pause` is the first wait between tries, and doubles."""

    def __init__(self, url: str, progress: Callable[[float, str], None], timeout: float, pause: float) -> None:
        self._url = url
        self._progress = progress
        self._pause = pause
        self._done = 0.0
        self._asked = False
        try:
            self._downloader = Downloader(url, timeout, pause, self._wait)
        except DownloadError as error:
            raise SyncError(url, str(error)) from error

    def cards(self) -> list[tuple[Printing, CardSet]]:
        try:
            with closing(self._downloader):
                sets = {row["id"]: row for row in self._ask(_SETS, {}, "sets")}
                pocket = {key for key, row in sets.items() if (row.get("serie") or {}).get("id") == _POCKET}
                cards = {row["id"]: _english(row) for row in self._rows("en", _FACTS) if row["set"]["id"] not in pocket}
                if not cards:
                    raise SyncError(self._url, "the service has no cards")
                for language in list(LANGUAGES.values())[1:]:
                    for row in self._rows(language, _NAMES):
                        if row["id"] in cards:
                            _add_names(cards[row["id"]], row, language)
                used = {key: self._card_set(key, sets.get(key, {})) for key in {c["set"]: None for c in cards.values()}}
            return [_printing(card, used[card["set"]]) for card in cards.values()]
        except (KeyError, TypeError, AttributeError, msgspec.ValidationError, httpx.InvalidURL) as error:
            raise SyncError(self._url, f"an answer is not in the form that TCGdex uses ({error})") from error

    def _card_set(self, set_id: str, row: Json) -> CardSet:
        code = row.get("tcgOnline") or ("" if is_listed(set_id) else self._decklist_code(set_id))
        return card_set(set_id, row.get("releaseDate") or "", code)

    def _decklist_code(self, set_id: str) -> str:
        """Only the REST service beside the GraphQL one has this. A mirror may lack it, which costs only the code."""
        address = httpx.URL(self._url.rstrip("/")).join(f"en/sets/{quote(set_id, safe='')}")
        try:
            answer = self._with_retries(lambda: _json_object(self._downloader.fetch("GET", address)))
        except SyncError:
            self._progress(self._done, f"The set {set_id} has no decklist code, since it could not be fetched")
            return ""
        return str((answer.get("abbreviation") or {}).get("official") or "").replace(":", "-")

    def _rows(self, language: str, fields: str) -> Iterator[Json]:
        passes = list(LANGUAGES.values())
        seen: set[str] = set()
        page = 1
        while rows := self._ask(_CARDS % (PAGE_SIZE, fields), {"page": page, "lang": language}, "cards"):
            if seen.issuperset(row["id"] for row in rows):
                raise SyncError(self._url, f"page {page} only repeats earlier pages")
            seen.update(row["id"] for row in rows)
            self._done = (passes.index(language) + min(len(seen) / _CARDS_EXPECTED, 0.99)) / len(passes)
            self._progress(self._done, f"Fetched {len(seen):,} cards ({language})")
            yield from rows
            page += 1

    def _ask(self, query: str, variables: Json, field: str) -> list[Json]:
        post = partial(self._downloader.fetch, "POST", self._url, {"query": query, "variables": variables})
        return self._with_retries(lambda: _items(_json_object(post()), field))

    def _with_retries(self, request: Callable[[], T]) -> T:
        if self._asked:
            time.sleep(self._pause * _GAP)
        self._asked = True
        try:
            return self._downloader.with_retries(request)
        except DownloadError as error:
            raise SyncError(self._url, str(error)) from error

    def _wait(self, seconds: float, cause: str) -> None:
        self._progress(self._done, f"Trying again: {cause}")
        time.sleep(min(seconds, _WAIT_MAX))


def _json_object(body: bytes) -> Json:
    try:
        return msgspec.json.decode(body, type=Json)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FailedTryError("the answer was not a JSON object") from error


def _items(answer: Json, field: str) -> list[Json]:
    """The list in an answer. `errors` beside a list is normal: it explains the nulls inside."""
    items = (answer.get("data") or {}).get(field)
    if not isinstance(items, list) or (items and not any(items)):
        reason = next((f" ({error.get('message')})" for error in answer.get("errors") or ()), "")
        raise FailedTryError(f"the answer had no {field}{reason}")
    return [item for item in items if item]


def _english(row: Json) -> Json:
    """A row of the English pass, in the form of a card file's line. Null moves keep their places, for joining."""
    card: Json = row | {"set": row["set"]["id"], "name": {}}
    card["evolveFrom"] = {"en": row["evolveFrom"]} if row.get("evolveFrom") else None
    for field in _MOVES:
        card[field] = [(move or {}) | {"name": {}} for move in row.get(field) or ()]
    for field in ("types", "weaknesses", "resistances"):
        card[field] = list(filter(None, row.get(field) or ()))
    for attack in card["attacks"]:
        attack["cost"] = list(filter(None, attack.get("cost") or ()))
    _add_names(card, row, "en")
    return card


def _add_names(card: Json, row: Json, language: str) -> None:
    card["name"][language] = row["name"]
    for field in _MOVES:
        translated = row.get(field) or ()
        if len(translated) == len(card[field]):
            for move, translation in zip(card[field], translated, strict=True):
                if translation and translation.get("name"):
                    move["name"][language] = translation["name"]


def _printing(card: Json, its_set: CardSet) -> tuple[Printing, CardSet]:
    printing = to_printing(msgspec.convert(card, Record, strict=False), its_set)
    return msgspec.structs.replace(printing, image=httpx.URL(card.get("image") or "").path.strip("/")), its_set
