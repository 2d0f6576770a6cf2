"""A season of five matches that is small enough to count by hand. Ash is the user, and every match has 4 Prizes."""

from datetime import UTC, date, datetime

from eventstore import events as e
from eventstore import records as r
from eventstore.values import CardFacts, DamageStage, Face
from replay.home.filing import prepare
from replay.scoresheet import Knockout, Scoresheet

ASH_HAND = ("Charmander", "Vulpix", "Belt", "Potion", "Coal", "Coal", "Coal")


class Story:
    """Writes a match's events. Pokémon are known by their names, which must differ."""

    def __init__(self, players=("Ash", "Misty"), first=0, **header):
        self.events = [e.MatchStarted(players, **{"source": "live", **header}), e.TurnOrderSet(first)]
        self.first, self.turns, self.pokemon = first, 0, {}

    def add(self, *events):
        self.events += events
        return self

    def deal(self, seat, hand=(), mulligans=0):
        for _ in range(mulligans):
            self.add(e.CardsDrawn(seat, 7, reason="opening_hand"), e.MulliganTaken(seat))
        faces = tuple(Face(name, "owner") for name in hand)
        return self.add(e.CardsDrawn(seat, 7, faces, "opening_hand"), e.PrizesDealt(seat, 4))

    def play(self, seat, name, hp, spot="bench"):
        self.pokemon[name] = (seat, len(self.pokemon) + 1)
        return self.add(e.PokemonPlayed(*self.pokemon[name], Face(name), spot, hp=hp))

    def turn(self):
        self.turns += 1
        return self.add(e.TurnStarted(self.turns, (self.first + self.turns - 1) % 2))

    def attack(self, attacker, attack, target, base, *modifiers):
        stages = [DamageStage("base", base, base)]
        for stage, change, *label in modifiers:
            stages.append(DamageStage(stage, change, stages[-1].total + change, *label))
        seat, attacker_id = self.pokemon[attacker]
        hit = e.DamageDealt(*self.pokemon[target], stages[-1].total, attacker_id, tuple(stages), cause=attack)
        return self.add(e.AttackUsed(seat, attacker_id, attack), hit)

    def knock_out(self, name, how="attack", by="", cause="", prizes=1):
        seat, pokemon = self.pokemon[name]
        self.add(e.KnockedOut(seat, pokemon, name, how, by, cause=cause))
        return self.add(e.PrizesTaken(1 - seat, prizes)) if prizes else self

    def promote(self, name):
        return self.add(e.Promoted(*self.pokemon[name]))

    def file(self, library, *annotations, day=1):
        filing = prepare(self.events, [r.MatchDated(datetime(2026, 3, day, 12).astimezone(UTC)), *annotations])
        library.file(filing)
        return filing.id


def a_win(**header):
    """Ash goes first and takes 1-1-2 Prizes, in turns 3, 5 and 6. Misty takes 1, in turn 4."""
    cards = (CardFacts("Belt", category="trainer", kind="tool"),)
    story = Story(**{"decks": ("Fire", "Water"), "viewpoint": 0, "cards": cards, **header})
    story.deal(0, ASH_HAND).deal(1, mulligans=1)
    story.play(0, "Charmander", 70, "active").play(0, "Vulpix", 60)
    story.play(1, "Staryu", 60, "active").play(1, "Lapras ex", 200).play(1, "Psyduck", 50)
    story.turn().add(e.CardsDrawn(0, 1, (Face("Net", "owner"),), "turn"), e.TrainerPlayed(0, Face("Net")))
    story.add(e.CoinFlipped(0, "heads"), e.CoinFlipped(0, "heads"), e.CoinFlipped(0, None))
    story.turn().add(e.CoinFlipped(1, "tails")).attack("Staryu", "Splash", "Charmander", 50)
    story.turn().add(e.CardAttached(*story.pokemon["Charmander"], Face("Belt")))
    story.attack("Charmander", "Ember", "Staryu", 30, ("attacker", 30, "Belt"))
    story.knock_out("Staryu", by="Charmander", cause="Ember").promote("Lapras ex")
    story.turn().attack("Lapras ex", "Surf", "Charmander", 40, ("weakness", 40))
    story.knock_out("Charmander", by="Lapras ex", cause="Surf").promote("Vulpix")
    story.turn().attack("Vulpix", "Blaze", "Lapras ex", 210, ("resistance", -30))
    story.add(e.CountersPlaced(*story.pokemon["Psyduck"], 5, cause="Blaze"))
    story.knock_out("Psyduck", "counters", "Vulpix", "Blaze")
    story.turn().add(e.CheckupStarted(), e.CountersPlaced(*story.pokemon["Lapras ex"], 2, "poisoned"))
    return story.knock_out("Lapras ex", "condition", prizes=2).add(e.MatchEnded(0, ("prizes",)))


def a_concession():
    """Ash, in the second seat, mulligans, goes second, loses Vulpix to Weakness in turn 3, and concedes in turn 4."""
    story = Story(("Brock", "Ash"), decks=("Rock", "Fire"), viewpoint=1).deal(0).deal(1, ASH_HAND, mulligans=1)
    story.play(0, "Onix", 120, "active").play(1, "Vulpix", 60, "active").play(1, "Charmander", 70)
    story.turn().turn().add(e.CoinFlipped(1, "tails")).turn().attack("Onix", "Slam", "Vulpix", 50, ("weakness", 50))
    story.knock_out("Vulpix", by="Onix", cause="Slam").promote("Charmander")
    return story.turn().add(e.MatchEnded(0, ("concession",)))


def cut_short():
    story = Story(decks=("Fire", "Water"), viewpoint=0).deal(0, ASH_HAND).deal(1)
    return story.play(0, "Charmander", 70, "active").play(1, "Staryu", 60, "active")


# On paper, Ash goes second, falls 2 behind in turn 3, and takes 2-2 in turns 4 and 6.
A_COMEBACK = Scoresheet(
    players=("Ash", "Misty"),
    winner=0,
    decks=("Fire", "Water"),
    first=1,
    prize_cards=4,
    day=date(2026, 3, 3),
    knockouts=(
        Knockout(0, "Charizard ex", 3, "Lapras ex", "Surf"),
        Knockout(1, "Lapras ex", 4, "Charizard ex", "Inferno"),
        Knockout(1, "Lapras ex", 6, "Charizard ex", "Inferno"),
    ),
)
A_BARE_TIE = Scoresheet(players=("Ash", "Brock"), winner=None, decks=("Fire", "Fire"), day=date(2026, 3, 3))


def file_season(library):
    """File the five matches, and return their ids by nickname."""
    ids = {"win": a_win().file(library, r.DeckNamed(0, "Fire", version=1), r.TagsSet(("ladder",)))}
    ids["concession"] = a_concession().file(library, r.DeckNamed(1, "Fire", version=2), day=2)
    for nickname, sheet in (("comeback", A_COMEBACK), ("tie", A_BARE_TIE)):
        library.file(filing := sheet.filing())
        ids[nickname] = filing.id
    ids["unfinished"] = cut_short().file(library, day=4)
    return ids
