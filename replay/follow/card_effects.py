"""The referee's rule `card-effect`: a card does what it says.

It starts from the plays that the engine could not follow. Most causes of that are no player's fault, so a play breaks
the rule only if the log shows something that no run gives, under any reading or printing. An erratum's
script is judged more sharply: it forbids each play that the engine follows without it, and not with it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from eventstore import events as e
from eventstore.errors import InputError
from replay.boards.match import Match
from replay.engine.cards import Card
from replay.follow import comparing
from replay.follow.errata import cards_in, is_for_a_script, keys_for_scripts, keys_used, with_scripts
from replay.follow.following import RUNS_PER_GUESS, Followed, Following, discarded_cards, open_cards
from replay.follow.printings import Key
from replay.follow.refusals import barred_by_a_card
from replay.follow.search import Search, Try
from replay.follow.tallies import Item, Tally, entries, in_words, tally
from replay.home.library import Library
from replay.rules import Finding, Judgement, Ruleset, differences, judge, load_ruleset, ruleset_of
from replay.scripts.home_cards import HomeCards
from replay.scripts.language import Action, Mill, Pile, Script

RULE = "card-effect"

_PLAYS_MAX = 20  # Missed plays that are looked into. A match with more is not played with the cards that we know.
_LASTING_TURNS = 2  # After the turn of its text, for nearly every effect.


def judge_with_cards(match: Match, ruleset: Ruleset | None = None, known: HomeCards | None = None) -> Judgement:
    """As `judge`, with the findings of `card-effect` among the others. `known` is as for `Following`."""
    judgement = judge(match, ruleset)
    if ruleset and keys_for_scripts(match, own := ruleset_of(match.header), ruleset):
        return _with_errata(judgement, match, own, ruleset, known)
    if not _applies(match, ruleset):
        return judgement
    following = Following(match, known)
    breached = {finding.step for finding in judgement.breaches}
    checked = following.followed
    for followed in [each for each in following.plays if each.miss][:_PLAYS_MAX]:
        play = followed.play
        if breached.isdisjoint(range(play.first, play.last + 1)) and (finding := _finding(following, followed)):
            judgement.findings.append(finding)
            checked += play.actions
    return _counted(judgement, checked, following.actions - checked)


def _counted(judgement: Judgement, checked: int, not_checked: int) -> Judgement:
    judgement.findings.sort(key=lambda finding: finding.step)
    for counts, count in ((judgement.checked, checked), (judgement.not_checked, not_checked)):
        if count:
            counts[RULE] = count
    return judgement


def _with_errata(
    judgement: Judgement, match: Match, own: Ruleset, ruleset: Ruleset, known: HomeCards | None
) -> Judgement:
    """Add what a ruleset's scripts forbid, and what the cards forbid with or without them."""
    printed = Following(match, known)
    changed = Following(with_scripts(match, ruleset), known, printed)
    found = _forbidden(changed, printed, keys_for_scripts(match, own, ruleset))
    if _applies(match, None):
        breached = {finding.step for finding in judgement.breaches}
        for followed in [each for each in changed.plays if each.miss and each.play.first not in found][:_PLAYS_MAX]:
            play = followed.play
            if breached.isdisjoint(range(play.first, play.last + 1)) and (finding := _finding(changed, followed)):
                found[play.first] = finding
    judgement.findings.extend(found.values())
    checked = changed.followed + sum(each.play.actions for each in changed.plays if each.play.first in found)
    return _counted(judgement, checked, changed.actions - checked)


def judge_scripts(
    match: Match, before: Ruleset, after: Ruleset, known: HomeCards | None = None
) -> tuple[Judgement, Judgement]:
    """For each of two rulesets, the actions that its scripts forbid and the other's allow.

    A use of a changed text that the engine follows under neither counts as not checked, under `after`.
    """
    keys = keys_for_scripts(match, before, after)
    old = Following(with_scripts(match, before), known)
    new = Following(with_scripts(match, after), known, old)
    old_found, new_found = _forbidden(old, new, keys), _forbidden(new, old, keys)
    open_ = sum(
        bool(each.miss and each.play.first not in new_found and keys_used(each.play, keys)) for each in new.plays
    )
    return Judgement(list(old_found.values())), _counted(Judgement(list(new_found.values())), new.followed, open_)


def _forbidden(following: Following, other: Following, keys: Sequence[str]) -> dict[int, Finding]:
    """A finding for each play that is followed only with the other scripts, by the play's first step.

    Nothing but the scripts differs between the two, so they are the cause.
    """
    missed = {step for each in other.plays if each.miss for step in range(each.play.first, each.play.last + 1)}
    found = {}
    for followed in following.plays:
        play, miss = followed.play, followed.miss
        if miss and missed.isdisjoint(range(play.first, play.last + 1)):
            behind = tuple(keys_used(play, keys) or keys)
            message = _why_forbidden(following.search(followed), followed, keys_used(play, keys), cards_in(behind))
            found[play.first] = Finding(miss.step, RULE, message, parameters=behind, line=miss.line)
    return found


def _why_forbidden(search: Search, followed: Followed, used: Sequence[str], cards: str) -> str:
    """How the engine's closest run differs from the log, or else why it has none."""
    play, miss, board = followed.play, followed.miss, search.boards[0]
    assert miss
    doing = f"The log shows {board.player(search.before.seat)} {miss.action}"
    if play.kind in ("start", "pass", "checkup", "unnamed", "foiled"):
        doing = f"The log shows {miss.action}"
    if barred := barred_by_a_card(search.before, play, search.card):
        return f"{doing}, and {barred}."
    if used and followed.made:
        names, texts = _names(search), list(_texts(search))
        made = tally(followed.made, names)
        for item, shown in tally(play.events, names).items():
            if (allowed := made.get(item, Counter())) != shown:
                return _difference(in_words(item, shown, allowed, board), texts)
    return f"{doing}, which does not fit this script of {cards}: {miss.why}."


def judge_in(library: Library, match: Match) -> Judgement:
    """With the cards of a home. If a script there has a mistake, which `check` reports, the other rules still apply."""
    known = HomeCards(library.home)
    try:
        known.mended()
    except InputError:
        return judge(match)
    return judge_with_cards(match, known=known)


def _applies(match: Match, ruleset: Ruleset | None) -> bool:
    """Under other rules than a match was played by, the engine would blame a card for what the rules change.

    A match that our own engine played is left out, since it would only be held against itself.
    """
    header = match.header
    if not match.has_board or (header.source == "simulated" and header.seed):
        return False
    own = ruleset_of(header)
    others = [*filter(None, [ruleset]), *[load_ruleset("standard")] * (header.source == "live")]
    keys = (each.key for other in others for each in differences(own, other))
    return all(key in ("deck_size", "prizes") or is_for_a_script(key) for key in keys)


def _finding(following: Following, followed: Followed) -> Finding | None:
    play, miss, search = followed.play, followed.miss, following.search(followed)
    assert miss
    if play.kind not in ("action", "checkup") or miss.unscripted or _is_in_doubt(following, followed):
        return None
    texts = list(_texts(search))
    if any(_counts_hidden_cards(script) for _, script, _ in texts):
        return None
    readings = list(following.other_readings(search, following.printings))
    printings = _with_other_printings(following, followed, open_cards(play, search.boards))
    if why := _why_barred([search, *readings, *printings]):
        player = search.boards[0].player(search.before.seat)
        return Finding(miss.step, RULE, f"The log shows {player} {miss.action}, and {why}.", line=miss.line)
    names = _names(search)
    own = search.tries()
    closest = tally(min(own, key=lambda each: len(each.problems)).made, names)
    discards = _with_other_printings(following, followed, discarded_cards(play, search.boards[0]))
    if any(isinstance(event, e.OptionChosen) for event in play.events):
        # The copied attack says which printing it came from. Otherwise several may be wrong at once, as in a count.
        printings, discards = [*printings, *discards], []
    unsure = [tally(other.best(RUNS_PER_GUESS).made, names) for other in (*readings, *discards)]
    tries = [*own, *(each for other in printings for each in other.tries(RUNS_PER_GUESS))]
    made = [tally(each.made, names) for each in tries]
    if _takes_from_a_namesake(search, made, names):
        return None
    for item, shown in tally(play.events, names).items():
        allowed = closest.get(item, Counter())
        if any(each.get(item) == shown for each in made) or any(
            each.get(item, Counter()) != allowed for each in unsure
        ):
            continue
        if (play.is_cut_short and shown < allowed) or _is_explained(item, search, tries, names):
            continue
        step = next(at for at, event in enumerate(play.events, play.first) if _adds_to(item, event, names))
        message = _difference(in_words(item, shown, allowed, search.boards[0]), texts)
        line = following.match.events[step].line
        return Finding(step, RULE, message, recorded=shown.total(), expected=allowed.total(), line=line)
    return None


def _names(search: Search) -> dict[int, str]:
    return {each.id: each.name for board in reversed(search.boards) for side in board.sides for each in side.in_play}


def _difference(amounts: tuple[str, str], texts: Sequence[tuple[str, Script | None, str]]) -> str:
    recorded, expected = amounts
    source = " with ".join(dict.fromkeys(name for name, _, _ in texts))
    said = " ".join(words for _, _, words in texts if words)
    allows = f"{source} allows {expected}" if texts else f"the cards in play allow {expected}"
    return f"The log shows {recorded}, and {allows}." + f" In our words: {said}" * bool(said)


def _takes_from_a_namesake(search: Search, made: Sequence[Tally], names: Mapping[int, str]) -> bool:
    """Whether no run takes off the cards that the log does, and the importer had two Pokémon to take them from.

    All else in the play may then differ too, as when an attack does more for each Energy discarded.
    """
    shown = tally(search.play.events, names)
    for event in search.play.events:
        if isinstance(event, e.CardsDetached | e.AttachmentMoved):
            team = [pokemon.name for pokemon in search.boards[0].sides[event.seat].in_play]
            item, _, _ = next(entries(event, names), (None, "", 0))
            if (
                item
                and team.count(names.get(event.pokemon, "")) > 1
                and all(each.get(item) != shown[item] for each in made)
            ):
                return True
    return False


def _adds_to(item: Item, event: e.MatchEvent, names: Mapping[int, str]) -> bool:
    return any(each == item for each, _, _ in entries(event, names))


def _with_other_printings(following: Following, followed: Followed, keys: Sequence[Key]) -> list[Search]:
    return [following.search(followed, printings) for key in keys for printings in following.printings.changed(key)]


def _why_barred(searches: Sequence[Search]) -> str:
    """Why a card forbids the action, if one does in each of these ways to take the play."""
    play = searches[0].play
    reasons = [barred_by_a_card(each.before, play, each.card) for each in searches]
    twins = Counter(each.name for each in searches[0].boards[0].sides[searches[0].before.seat].in_play if each.doubt)
    user = searches[0].before.find(getattr(play.head, "pokemon", None))
    return reasons[0] if all(reasons) and not (user and twins[user.card.name]) else ""


def _is_in_doubt(following: Following, followed: Followed) -> bool:
    """Whether a line that was not understood, or a card that we lack, may have had a say in a play."""
    play, events = followed.play, following.match.events
    if any(isinstance(event, e.LineUnread) for event in events[: play.last + 1]):
        return True
    if any(isinstance(event, e.LineContradicted) for event in events[: play.first]):
        return True
    shown = following.match.board(play.first - 1)
    faces = (each.card for side in shown.sides for each in side.in_play)
    if any(
        face.printing and not following.known.card_with_id(face.printing) and face.name in shown.newer_cards
        for face in faces
    ):
        return True
    for each in following.plays:
        if each.miss and each.miss.unscripted:
            # A move that a known Pokémon lacks shows a printing that we lack, whose other texts may be at work.
            user = each.before.find(getattr(each.play.head, "pokemon", None))
            if user and any(other.card.name == user.card.name for other in followed.before.in_play()):
                return True
            if each.play.first < play.first and followed.before.turn - each.before.turn <= _LASTING_TURNS:
                return True
    return False


def _is_explained(item: Item, search: Search, tries: Sequence[Try], names: Mapping[int, str]) -> bool:
    """Whether the importer's reading may be all that is wrong with an item."""
    events = [event for event in search.play.events if _adds_to(item, event, names)]
    team = [pokemon for board in search.boards for side in board.sides for pokemon in side.in_play]
    uncertain = {pokemon.id for pokemon in team if pokemon.doubt}
    if item.what in ("damage", "counters"):
        # A log may print counters as damage, and two of one name may have each other's.
        harm = _harm(tally(search.play.events, names))
        return any(_harm(tally(each.made, names)) == harm for each in tries)
    if any(getattr(event, "pokemon", None) in uncertain for event in events):
        return True
    if any(event.inferred for event in events):
        # The importer guessed a pile or its owner. A draw is from the deck, so only the other player's can be meant.
        theirs = item._replace(seat=1 - item.seat)
        shown = tally(search.play.events, names).get(theirs)
        is_draw = all(isinstance(event, e.CardsDrawn) for event in events)
        if not is_draw or all(tally(each.made, names).get(theirs) != shown for each in tries):
            return True
    # A script may take cards to the same piles by another way than the log's.
    same_piles = (not any(comparing.of_piles(each.state, search.after, search.shown.after)) for each in tries)
    return item.what == "cards" and any(same_piles)


def _harm(total: Mapping[Item, Counter[str]]) -> Counter[tuple[int, str]]:
    harm = Counter[tuple[int, str]]()
    for item, amounts in total.items():
        if item.of and item.what in ("damage", "counters"):
            harm[item.seat, item.of] += amounts.total() * (10 if item.what == "counters" else 1)
    return harm


def _texts(search: Search) -> Iterator[tuple[str, Script | None, str]]:
    """The name, script and description of each text that a play uses. A plain attack has no script."""
    state, play = search.before, search.play
    cards: list[Card] = [card for each in state.in_play() for card in (each.card, *each.under, *each.attached)]
    user = state.find(getattr(play.head, "pokemon", None))
    cards = [
        *filter(None, (search.card, user.card if user else None)),
        *cards,
        *state.sides[0].discard,
        *state.sides[1].discard,
    ]
    for event in play.events:
        card = (
            search.card
            if isinstance(event, e.TrainerPlayed)
            else state.stadium
            if isinstance(event, e.StadiumUsed)
            else None
        )
        if card and isinstance(card.script, Script):
            yield card.name, card.script, card.script.text_on(card.kind)
        elif isinstance(event, e.AttackUsed | e.AbilityUsed | e.OptionChosen):
            name = event.option if isinstance(event, e.OptionChosen) else event.name
            for move in [move for card in cards for move in (*card.attacks, *card.abilities) if move.name == name][:1]:
                script = move.script if isinstance(move.script, Script) else None
                words = (f"Printed damage: {move.printed}." * bool(move.printed), script.text() if script else "")
                yield name, script, " ".join(filter(None, words))


def _counts_hidden_cards(script: Script | None) -> bool:
    """Whether it goes by what kind of cards a hidden pile holds, other than by taking them, which shows them."""
    words = list(script.walk()) if script else []
    taken = [getattr(word, "cards", None) for word in words if isinstance(word, Action)]
    shown = ("discard", "lost_zone", *["those"] * any(isinstance(word, Mill) for word in words))
    hidden = (word for word in words if isinstance(word, Pile) and word.only and word.zone not in shown)
    return any(all(pile is not each for each in taken) for pile in hidden)
