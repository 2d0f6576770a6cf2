"""The card language: the words that scripts are written in. A script is a tree of these, and holds no code.

    ability("Adrena-Brain", "…", MoveCounters(UpTo(3), MINE, One(THEIRS)), when=Energy(SELF, "darkness"))
    card("Collapsed Stadium", "…", Modify("bench_size", IN_PLAY, 4))

Each word is one class, which says what it does and describes itself.

values, measures   numbers, which are also conditions: any but 0 is true
filters            what a card must be
selectors          which Pokémon, which cards, and how many
control            the order of actions: costs, conditions, coins and choices
piles, team        actions on piles and on Pokémon, and in `attached`, on the cards that they hold
harm, counters     actions that hurt and heal
rare               actions that few cards have
passives           modifiers, triggers, and effects that last, with their `meanings`
english            grammar for the descriptions
script             one whole text
"""

from replay.scripts.language.attached import *
from replay.scripts.language.control import *
from replay.scripts.language.counters import *
from replay.scripts.language.filters import *
from replay.scripts.language.harm import *
from replay.scripts.language.measures import *
from replay.scripts.language.passives import *
from replay.scripts.language.piles import *
from replay.scripts.language.rare import *
from replay.scripts.language.script import *
from replay.scripts.language.selectors import *
from replay.scripts.language.team import *
from replay.scripts.language.values import *
