import pytest

from eventstore.tournament import PlayerRegistered, TournamentDescribed
from replay.tournament import Tournament, public_names
from replay.tournament.names import distinct_names, slug


def event(file_format, names):
    players = {player: PlayerRegistered(player, name) for player, name in names.items()}
    return Tournament("cup", TournamentDescribed(file_format), players=players)


def test_published_names_are_short_and_distinct():
    typed = event("sheet", {slug(name): name for name in ("Ash Ketchum", "Ash Kent", "Oak, Gary", "Red")})
    assert list(public_names(typed).values()) == ["Ash K. (1)", "Ash K. (2)", "Gary O.", "Red"]


@pytest.mark.parametrize(
    ("player", "name", "short", "full"),
    [
        ("sparky99", "sparky99", "spar…", "spar…"),
        ("sparky99", "Sparky99", "Spar…", "Spar…"),
        ("tomboy", "Tomboy", "Tom…", "Tom…"),
        ("sparky99", "Surge (sparky99) Vermilion", "Surge S.", "Surge (spar…) Vermilion"),
        ("mistyc", "TTV_mistyc", "TTV M.", "TTV_mis…"),
        ("mistyc", "xXmistycXx", "xXmis…Xx", "xXmis…Xx"),
        ("user1", "MistyCerulean", "Misty C.", "MistyCerulean"),
        ("user1", "Misty 9900081", "Misty 9.", "Misty …"),
        ("misty", "Misty Cerulean", "Misty C.", "Misty Cerulean"),
    ],
)
def test_a_limitless_user_name_is_never_published_whole(player, name, short, full):
    online = event("limitless", {player: name})
    assert (public_names(online)[player], public_names(online, full=True)[player]) == (short, full)


def test_a_screen_name_that_the_organiser_typed_is_whole_only_if_they_ask():
    typed = event("sheet", {"sparky": "sparky"})
    assert (public_names(typed), public_names(typed, full=True)) == ({"sparky": "spa…"}, {"sparky": "sparky"})


def test_the_organiser_sees_every_name_whole():
    assert distinct_names(event("limitless", {"sparky99": "sparky99"})) == {"sparky99": "sparky99"}
