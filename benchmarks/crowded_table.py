"""A random table in the middle of a match, made so that one card has much to work with."""

from functools import cache

from eventstore import events as e
from replay.engine import piles, team
from replay.engine.actions import takes_energy
from replay.engine.cards import Card
from replay.engine.settling import settle
from replay.engine.state import Memory, new_state
from replay.engine.turns import begin_turn
from replay.engine.use import Use
from replay.play.dice import Dice
from replay.rules import load_ruleset
from replay.scripts import language as words
from replay.scripts.facts import facts_of
from replay.scripts.pool import all_cards, cards_named

DECK_SIZE = 110
SETTING_UP = "the table"


@cache
def playable():
    return [card for _, card in all_cards() if not card.unscripted]


@cache
def _of_kind(*kinds):
    return [card for card in playable() if card.kind in kinds]


@cache
def _named(name):
    """An earlier stage that is unscripted will do to evolve from."""
    return [card for card in playable() if card.name == name] or (cards_named(name) if name else [])


@cache
def _words_of(card):
    scripts = [card.script, *(move.script for move in (*card.attacks, *(card.in_play or card).abilities))]
    return [word for script in scripts if script for word in script.walk()]


def _needs_no_table(only):
    return not any(isinstance(word, words.Where | words.Shares) for word in only.walk())


# Some passives are only ever asked about by another card's text. For each such topic, the words that ask.
_PROVOKED_BY = {
    "keeps_deck": lambda word: isinstance(word, words.Mill) and word.theirs,
    "milled": lambda word: isinstance(word, words.Mill) and word.theirs,
    "keeps_attached": lambda word: isinstance(word, words.Detach) and word.on.who == "theirs",
    "counters_stay": lambda word: isinstance(word, words.MoveCounters),
    "no_healing": lambda word: isinstance(word, words.Heal),
    "healing_times": lambda word: isinstance(word, words.Heal),
    "stays_out_of_hand": lambda word: isinstance(word, words.Remove) and word.to == "hand",
    "stays_in_discard": lambda word: isinstance(word, words.Move) and word.cards.zone == "discard",
    "prevent_counters": lambda word: isinstance(word, words.PutCounters | words.Spread),
    "prevent_effects": lambda word: isinstance(word, words.Afflict | words.Spread | words.Switch),
    "prevent_damage": lambda word: isinstance(word, words.Damage) and word.to.who in ("theirs", "their_bench"),
    "reflip": lambda word: isinstance(word, words.Flip),
    "poison": lambda word: word == words.Afflict("poisoned"),
    "burn": lambda word: word == words.Afflict("burned"),
    "this_discarded": lambda word: word == words.Detach(words.SELF, words.ALL),
    "no_self_knock_out": lambda word: "knocks_itself_out" in getattr(word, "exempt", ()),
}


@cache
def _provoking(passive):
    asks = _PROVOKED_BY.get(passive.topic)
    cards = [card for card in playable() if any(map(asks, _words_of(card)))] if asks else []
    return [card for card in cards if card.kind in getattr(passive, "names", ())] or cards


@cache
def _spoken_of(card):
    """For each description in a card's texts, the cards that fit it. Then the stages before and after it."""
    parts = _words_of(card)
    filters = [word for word in parts if isinstance(word, words.Filter) and _needs_no_table(word)]
    use = Use(None, 0, 0, card, None, "", "attack")
    groups = [[each for each in playable() if only.fits(use, each, None)] for only in dict.fromkeys(filters)]
    groups += [_provoking(word) for word in parts if isinstance(word, words.Modify | words.When)]
    groups += [
        _named(card.evolves_from),
        _named(card.first_stage),
        [c for c in playable() if c.evolves_from == card.name],
    ]
    return [group for group in groups if group]


class _Players(Dice):
    """They take what is wanted of the card under test, mostly say yes, and otherwise play at random."""

    def __init__(self, random, decklists, card, wanted):
        super().__init__(random.getrandbits(32), decklists)
        self._random, self._card, self._wanted = random, card, wanted

    def choose(self, ask):
        options = [option for option in ask.options if option] if self._random.random() < 0.85 else ask.options
        if ask.question == "action":
            trying = [each for each in options if self._is_wanted(each)]
            lively = [each for each in options if each.verb not in ("pass", "retreat")]
            options = next((each for each in (trying, lively) if each and self._random.random() < 0.7), options)
        return self._random.choice(options)

    def _is_wanted(self, option):
        if option.move:
            return option.move.name in self._wanted
        return option.card is self._card or (option.verb == "retreat" and option.to.card is self._card)


def crowded_table(card, random, wanted):
    """A state at the start of seat 0's turn, and the events that lay it out."""
    friends = [card] * 4 + [random.choice(group) for group in _spoken_of(card) for _ in range(2)][:30]
    friends += [basic for each in friends[4:] for basic in _named(each.first_stage or each.evolves_from)[-1:]][:6]
    friends += _named(card.name) if "two_halves" in card.exempt else []
    decks = tuple(_deck(random, card, friends) for _ in range(2))
    rules = load_ruleset("standard")
    state = new_state(rules, decks, _Players(random, decks, card, wanted))
    header = e.MatchStarted(("A", "B"), "simulated", DECK_SIZE, rules=rules.values(), cards=facts_of(sum(decks, ())))
    events, turns = [header], random.choice((1, 2, 3, 3, 5, 6))
    state.record = events.append
    events.append(e.TurnOrderSet((turns + 1) % 2))
    for side in state.sides:
        piles.shuffle(state, side)
        _lay_out(state, side, random, card, friends)
    stadiums = [each for each in state.sides[0].deck if each.kind == "stadium" and not each.exempt]
    if stadiums and random.random() < 0.5:
        state.stadium = next((each for each in stadiums if each in friends and random.random() < 0.8), stadiums[0])
        state.sides[0].deck.remove(state.stadium)
        state.index = None
        events.append(e.StadiumPlayed(0, state.stadium.faces["both"], "deck", cause=SETTING_UP))
    settle(state, SETTING_UP)
    if state.outcome:  # A Stadium has taken the last HP of a whole team.
        return crowded_table(card, random, wanted)
    for turn in range(turns):
        begin_turn(state, (turns + 1 + turn) % 2)
    events.append(e.CardsDrawn(0, 0, reason="turn"))
    _invent_a_past(state, random, friends)
    return state, events


def _deck(random, card, friends):
    needed = {symbol for attack in card.attacks for symbol in attack.cost}
    energy = [each for each in _of_kind("basic_energy") if each.types[0] in needed] or _of_kind("basic_energy")
    cards = friends + random.choices(energy, k=random.choice((8, 24))) + _of_kind("basic_energy") * 2
    cards += random.choices(_of_kind("basic"), k=10) + random.choices(_of_kind("special_energy", "tool"), k=4)
    return tuple(cards + random.choices(playable(), k=DECK_SIZE - len(cards)))


def _lay_out(state, side, random, card, friends):
    def from_deck(fits, favourites=()):
        found = [each for each in side.deck if fits(each)]
        liked = [each for each in found if each in favourites]
        return random.choice(liked if liked and random.random() < 0.7 else found) if found else None

    # Some texts need a whole team, one Pokémon for each of their descriptions.
    groups = _spoken_of(card) if random.random() < 0.2 else []
    for place in range(max(random.randint(2, 6), min(len(groups), 6))):
        favourites = [card] if side.seat == 0 and place == 0 and random.random() < 0.8 else friends
        fitting = [each for each in side.deck if each in groups[-1 - place]] if place < len(groups) else []
        top = next((each for each in fitting if "pokemon" in each.tags), None)
        top = top or from_deck(lambda each: "pokemon" in (each.in_play or each).tags, favourites)
        below = from_deck(lambda each, top=top: each.name == top.evolves_from)
        pokemon = team.put_into_play(state, side.seat, below or top, "deck", SETTING_UP, "bench" if place else "active")
        if below:
            team.evolve(state, pokemon, top, "deck", SETTING_UP)
        to_hold = card.kind in ("tool", "special_energy") and card in side.deck and random.random() < 0.4
        if to_hold and takes_energy(state, pokemon, card, from_hand=False):
            team.attach(state, pokemon, card, "deck", SETTING_UP)
        for symbol in random.choice(top.attacks).cost if top.attacks and not place and random.random() < 0.7 else ():
            if held := from_deck(
                lambda each, s=symbol: each.kind == "basic_energy" and s in (*each.types, "colorless")
            ):
                team.attach(state, pokemon, held, "deck", SETTING_UP)
        for _ in range(random.choice((0, 1, 2) if place else (0, 0, 2, 5, 9))):
            held = from_deck(
                lambda each: "energy" in each.tags or each.kind == "tool", friends * (random.random() < 0.3)
            )
            fits = held and (held.kind != "tool" or all(each.kind != "tool" for each in pokemon.attached))
            if fits and takes_energy(state, pokemon, held, from_hand=False):
                team.attach(state, pokemon, held, "deck", SETTING_UP)
        most = pokemon.card.hp // 10 - 1
        if counters := random.choice((0, 0, 1, random.randint(0, most), most)):
            pokemon.damage = 10 * counters
            state.record(e.CountersPlaced(side.seat, pokemon.id, pokemon.damage // 10, cause=SETTING_UP))
    if random.random() < 0.2:
        team.afflict(state, side.active, random.choice(("poisoned", "burned", "confused", "asleep")), SETTING_UP)
    at_hand = list(dict.fromkeys([card, *random.sample(friends, len(friends))]))
    hand = [each for each in at_hand if each in side.deck][: random.choice((0, 1, 1, 3, 8, 16))]
    hand += [card] * (side.deck.count(card) - 1) * (card in hand and random.random() < 0.2)
    piles.move(state, side, "deck", "hand", hand, SETTING_UP)
    if card in side.deck and random.random() < 0.2:
        piles.move(state, side, "deck", "prizes", [card], SETTING_UP)
    piles.deal_prizes(state, side, random.randint(1, 6 - len(side.prizes)))
    side.prizes_taken = 6 - len(side.prizes)
    for zone, counts in (("hand", (0, 3, 6)), ("discard", (0, 10, 25)), ("lost_zone", (0, 0, 10))):
        piles.move(state, side, "deck", zone, side.deck[: random.choice(counts)], SETTING_UP)


def _invent_a_past(state, random, friends):
    """Some cards ask what happened a turn ago."""
    fallen: list[Card] = [each for each in friends if "pokemon" in each.tags] or _of_kind("basic")
    for what in ("knocked_out", "felled") * (random.random() < 0.5):
        state.history += (Memory(state.turn - 1, 0, what, random.choice(fallen)),)
    if (active := state.sides[0].active) and active.card.attacks:
        attack = random.choice(active.card.attacks).name
        state.history += (Memory(state.turn - 2, 0, "attacked", active.card, active.id, attack),)
