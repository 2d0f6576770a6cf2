"""Playing on in the browser. The viewer posts its attempt to `/play`, and gets the line and the next question.

It is a plain route, since a run of the whole page for each move would be slow. It keeps nothing and writes nothing.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from dashboard.viewer.variations import variation_cards, variation_steps
from dashboard.web.places import Place
from eventstore import events as e
from eventstore.errors import InputError, PrizelogError
from eventstore.records import Variation
from eventstore.values import Count
from replay import Library, Match
from replay.cards import Catalogue
from replay.cards.archetypes import Namer
from replay.engine.cards import faces
from replay.engine.choices import Ask, Choice
from replay.follow.following import Following
from replay.home.filing import short_hash
from replay.play.bots.strategy.sure_lines import as_known
from replay.play.chance import Stream
from replay.play.decisions import decision_for
from replay.positions.writing import write_position
from replay.review.story import faces_in
from replay.scripts.home_cards import FOLDER, HomeCards
from replay.tournament.archetypes import namer_of
from replay.variations.dealing import Dealt, deal_position, deal_step
from replay.variations.hints import hint
from replay.variations.menu import heading, line_for
from replay.variations.playing import Attempt, Played, play_on

Json = dict[str, Any]

PLAYERS = ("Player", "Opponent")  # of a pasted position
_BODY_BYTES_MAX = 300_000
_FROM_THE_HAND = ("bench", "evolve", "attach", "play", "move", "swap", "ability")
# A click starts these from their Pokémon. Any other choice ends at its Pokémon.
_BY_A_POKEMON = ("attack", "ability", "retreat", "shift", "move_counters")
_following = Lock()  # The viewer asks for a table ahead of the first move, and the two must not both follow the match.


class Playing(Attempt, frozen=True, kw_only=True):
    """An attempt with its start, which is a step of the match or else a position.

    players: The position's `you` and opponent.
    table: Names the deal that the moves were made on, since a reimport or another list may have changed it.
    """

    place: Place
    position: str = ""
    players: tuple[Annotated[str, Meta(max_length=200)], Annotated[str, Meta(max_length=200)]] = PLAYERS
    table: str = ""


class _Asked(Struct):
    """wants: With `cards`, their texts come too. `ready` only prepares the match, so that the first move is quick.
    at: The step of the line whose position is wanted.
    held: As for `variation_steps`.
    """

    match: str
    attempt: Playing
    wants: Literal["ready", "line", "cards", "hint", "position"] = "line"
    at: int = 0
    held: Count = 0


async def play_route(request: Request) -> Response:
    from streamlit import get_option

    # As for the page itself: a web page that points its own name at this address must not reach the matches.
    host, is_json = urlsplit(f"//{request.headers.get('host', '')}").hostname, request.headers.get("content-type")
    if host not in get_option("server.allowedHosts") or is_json != "application/json":
        return Response(status_code=403)
    body = b""
    async for part in request.stream():
        if len(body := body + part) > _BODY_BYTES_MAX:
            return _json({"problem": "That is too large to be a position."})
    return _json(await run_in_threadpool(_answer_at_home, body))


def _json(value: Json) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


def _answer_at_home(body: bytes) -> Json:
    try:
        with Library(read_only=True) as library:
            return answer(library, body)
    except PrizelogError as error:
        return {"problem": str(error)}


def answer(library: Library, body: bytes) -> Json:
    """The answer to one of the viewer's requests. Raises `PrizelogError`."""
    try:
        asked = msgspec.json.decode(body, type=_Asked)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The request cannot be read: {error}.") from None
    attempt = asked.attempt
    if asked.wants == "position" and not attempt.table:  # Nothing is dealt yet, so it is the match's own.
        following = _following_of(library, asked.match)
        state = following.state_at(attempt.place.step_in(following.match), known_only=True)
        return {"position": write_position(state)}
    dealt, step, table = _table(library, asked.match, attempt)
    if asked.wants == "ready":
        return {}
    played = play_on(dealt, attempt)
    if asked.wants == "hint":
        return {"hint": hint(played, knows_deck=bool(attempt.goal))._asdict() if played.ask else None}
    if asked.wants == "position":
        return {"position": _position(dealt, attempt, played, asked.at)}
    line = Match(played.events)
    return {
        **variation_steps(line, played.first, asked.held),
        **(variation_cards(library.home, _with_every_card(dealt)) if asked.wants == "cards" else {}),
        "step": step,
        "table": table,
        "seat": played.seat,
        "moves": played.moves,
        "stops": [stop._asdict() for stop in played.stops],
        "remarks": dealt.remarks,
        "question": played.ask and _question(played.ask, line),
        "solved": played.solved,
    }


def kept(library: Library, match: str, attempt: Playing) -> tuple[int, Variation]:
    """The step that an attempt leaves the match at, and its line as it is stored."""
    dealt, step, _ = _table(library, match, attempt)
    played = play_on(dealt, attempt)
    header, shown = Match(dealt.opening).header, {face.name for event in played.events for face in faces_in(event)}
    header = replace(header, cards=tuple(card for card in header.cards if card.name in shown))
    events = (header, *played.events[1:])
    return step, Variation(events, played.first, played.seat, dealt.remarks, msgspec.json.encode(attempt).decode())


def _table(library: Library, match: str, attempt: Playing) -> tuple[Dealt, int, str]:
    """The deal, the step at which it leaves the match, and a name for it."""
    namer = namer_of(library)
    if attempt.position:
        if attempt.players[0] == attempt.players[1]:
            raise InputError("The two players need different names.")
        step = attempt.place.step_in(library.load(match))
        home, stamp = library.home, _cards_stamp(library.home)
        dealt = _position_dealt(
            home, attempt.position, attempt.players, attempt.seed, None if attempt.goal else namer, stamp
        )
    else:
        following = _following_of(library, match)
        step = following.choice_step(attempt.place.step_in(following.match))
        dealt = _step_dealt(following, step, tuple(sorted(library.entry(match).decks.items())), namer, attempt.seed)
    decks = [[card.label for card in (*side.deck, *side.prizes)] for side in dealt.state.sides]
    table = short_hash(msgspec.json.encode([dealt.opening[1:], decks]))
    if attempt.moves and attempt.table != table:
        raise InputError("This match, its lists or its cards have changed since, so the line cannot be played on.")
    return dealt, step, table


def _following_of(library: Library, match: str) -> Following:
    match = library.resolve(match)
    with _following:
        return _followed(library.home, match, (library.store.version(f"match/{match}"), _cards_stamp(library.home)))


def _cards_stamp(home: Path) -> object:
    """It changes with the home's catalogue and scripts."""
    scripts = sorted((file.name, file.stat().st_mtime) for file in (home / FOLDER).glob("*") if file.exists())
    return Catalogue.open(home).stamp, tuple(scripts)


@lru_cache(maxsize=4)
def _followed(home: Path, match: str, stamp: object) -> Following:
    with Library(home, read_only=True) as library:
        return Following(library.load(match), HomeCards(home))


@lru_cache(maxsize=16)
def _step_dealt(following: Following, step: int, decks: tuple[Any, ...], namer: Namer, seed: int) -> Dealt:
    return deal_step(following, step, dict(decks), namer, seed)


@lru_cache(maxsize=16)
def _position_dealt(
    home: Path, text: str, players: tuple[str, str], seed: int, namer: Namer | None, stamp: object
) -> Dealt:
    return deal_position(text, players, HomeCards(home), namer, seed)


def _with_every_card(dealt: Dealt) -> Match:
    """A match that shows both decks whole, to have their cards described. It is never folded."""
    shown = [e.CardsRevealed(side.seat, faces(side.decklist)) for side in dealt.state.sides]
    return Match([*dealt.opening, *shown])


def _position(dealt: Dealt, attempt: Attempt, played: Played, step: int) -> str:
    """The table before the last action that the person was asked about by that step."""
    moves = max((stop.moves for stop in played.stops if stop.step <= step), default=0)
    played = play_on(dealt, replace(attempt, moves=played.moves[:moves], bot=False))
    if not played.ask or played.before.phase != "turn":
        raise InputError("There is no position here, since no player has an action to choose.")
    return write_position(as_known(played.before, keep_deck=bool(attempt.goal)))


def _question(ask: Ask, line: Match) -> Json:
    decision = decision_for(ask, line.board(), None, Stream(0, "unused"))
    options = [
        line_for(decision, option)._asdict() | _on_the_board(ask, choice)
        for option, choice in zip(decision.options, ask.options, strict=True)
    ]
    title = ask.use.cause if ask.use and not decision.picked else heading(decision)
    return {"seat": ask.seat, "kind": ask.question, "title": title, "options": options}


def _on_the_board(ask: Ask, choice: Choice | None) -> Json:
    """What to click for an option: what it comes `from`, and then the Pokémon that it goes `to`."""
    if choice is None:
        return {"verb": "none"}
    card, pokemon, hand = choice.card, choice.pokemon, ask.state.sides[ask.seat].hand
    start, end = None, pokemon
    if choice.verb in _BY_A_POKEMON and pokemon:
        start, end = f"pokemon:{pokemon.id}", choice.to
    elif choice.verb == "use_stadium":
        start = "stadium"
    elif card and choice.verb in _FROM_THE_HAND and _is_held(ask, choice, hand):
        start = f"hand:{ask.seat}:{card.name}"
    fields = {"from": start, "to": end and f"pokemon:{end.id}", "card": card and card.name, "given": choice.given}
    return {"verb": choice.verb} | {name: value for name, value in fields.items() if value}


def _is_held(ask: Ask, choice: Choice, hand: Sequence[object]) -> bool:
    is_own = choice.verb != "move" or choice.seat == ask.seat
    return is_own and choice.source == "hand" and choice.card in hand
