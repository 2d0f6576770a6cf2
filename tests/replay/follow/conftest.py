"""A short log with real cards, written for these tests."""

import pytest

from replay import Match
from replay.cards import Catalogue
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.rules import load_ruleset

LOG = """\
Setup
Red chose heads for the opening coin flip.
Red won the coin toss.
Red decided to go first.
Red drew 7 cards for the opening hand.
- 7 drawn cards.
   • Dreepy, Buddy-Buddy Poffin, Drakloak, Dragapult ex, Basic Fire Energy, Basic Psychic Energy, Crushing Hammer
Blue drew 7 cards for the opening hand.
- 7 drawn cards.
Red played Dreepy to the Active Spot.
Blue played Budew to the Active Spot.
Blue played Munkidori to the Bench.

Red's Turn
Red drew Ultra Ball.
Red played Buddy-Buddy Poffin.
- Red drew Duskull and played it to the Bench.
- Red shuffled their deck.
Red attached Basic Fire Energy to Dreepy in the Active Spot.
Red ended their turn.

Blue's Turn
Blue drew a card.
Blue attached Basic Darkness Energy to Munkidori on the Bench.
Blue played Cyrano.
- Blue drew Fezandipiti ex.
- Blue shuffled their deck.
Blue's Budew used Itchy Pollen on Red’s Dreepy for 10 damage.

Red's Turn
Red drew Boss's Orders.
Red evolved Dreepy to Drakloak in the Active Spot.
Red's Drakloak used Recon Directive.
- Red drew Night Stretcher.
Red attached Basic Psychic Energy to Drakloak in the Active Spot.
Red's Drakloak used Dragon Headbutt on Blue’s Budew for 70 damage.
Blue's Budew was Knocked Out!
Blue's Munkidori is now in the Active Spot.
Red took a Prize card.
Iono was added to Red's hand.

Blue's Turn
Blue drew a card.
Blue played Fezandipiti ex to the Bench.
Blue's Fezandipiti ex used Flip the Script.
- Blue drew 3 cards.
Blue attached Basic Psychic Energy to Munkidori in the Active Spot.
Blue's Munkidori used Mind Bend on Red’s Drakloak for 60 damage.
- Red's Drakloak is now Confused.

Red's Turn
Red drew Rare Candy.
Red played Crushing Hammer.
- Red flipped a coin and it landed on heads.
- Basic Darkness Energy was discarded from Blue's Munkidori.
Red's Drakloak used Dragon Headbutt on Blue’s Munkidori for 70 damage.

Blue's Turn
Blue drew a card.
Opponent conceded. Red wins.
"""


def imported(text):
    return Match(rebuild(parse_logs(text)[0], Catalogue.empty(), load_ruleset()))


@pytest.fixture
def match_with():
    """`match_with(old, new, …)` is the log's match, with the first of each old text replaced."""

    def make(*changes):
        text = LOG
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        return imported(text)

    return make
