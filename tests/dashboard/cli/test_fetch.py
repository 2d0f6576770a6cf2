import json
from types import SimpleNamespace

import pytest

from replay.files.downloading import TRIES
from tests.replay.tournament import stand_in
from tests.replay.tournament.stand_in import PARTS, cut_short, cut_unnoticed, serving, stall, status

limitless = stand_in.limitless
ORGANISER = ("--organiser", 7, "--since", "2020-03-02")


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds of each wait, on a clock that only waiting moves."""
    waited = []
    clock = SimpleNamespace(sleep=waited.append, monotonic=lambda: 1000 + sum(waited))
    for module in ("dashboard.cli.tournament.fetching", "replay.tournament.limitless_api"):
        monkeypatch.setattr(f"{module}.time", clock)
    return waited


@pytest.fixture
def fetch(cli, limitless):
    return lambda *arguments: cli("tournament", "fetch", "--json", *arguments)


def statuses(run):
    return [(row["name"], row["status"]) for row in run.rows]


def stored(cli):
    return sorted(row["name"] for row in cli("tournament", "list", "--json").rows)


def test_an_event_is_fetched_and_then_only_its_changes_are_stored(cli, fetch, limitless):
    event = limitless.add(1)
    (row,) = fetch(f"https://play.limitlesstcg.com/tournament/{event}/standings?x=1").rows
    assert (row["players"], row["rounds"], row["status"]) == (7, 4, "imported")
    assert limitless.asked == [f"/api/tournaments/{event}/{part}" for part in PARTS]
    assert statuses(fetch(event, event.upper())) == [("Weekly 1", "unchanged")]

    limitless.events[event]["pairings"][0]["winner"] = "brawly"
    assert "“Roxanne Rustboro won” becomes “brawly won”" in fetch(event, "--dry-run").err
    assert [each["changes"] for each in fetch(event).rows] == [1]
    assert "“brawly won” became “Roxanne Rustboro won”" in cli("tournament", "undo", row["tournament"]).err


def test_an_event_that_was_imported_by_hand_is_the_same_event(cli, fetch, limitless, tmp_path):
    event = limitless.add(1)
    for part, document in limitless.events[event].items():
        (tmp_path / f"{part}.json").write_text(json.dumps(document))
    cli("tournament", "import", *tmp_path.glob("*.json"))
    assert statuses(fetch(event)) == [("Weekly 1", "unchanged")]


@pytest.mark.parametrize(("named", "served", "misses"), [("", "/api", 0), ("/api/", "/api", 0), ("/", "", 1)])
def test_a_stand_in_is_named_as_the_site_or_as_its_api(fetch, limitless, monkeypatch, named, served, misses):
    monkeypatch.setenv("PRIZELOG_LIMITLESS_URL", limitless.site + named)
    limitless.base = served
    event = limitless.add(1, "2020-03-03")
    assert (statuses(fetch(*ORGANISER)), len(limitless.asked)) == ([("Weekly 1", "imported")], 4 + misses)
    run = fetch("f" * 24, event)
    assert statuses(run) == [("Weekly 1", "unchanged")] and "no such event" in run.err


def test_neither_a_pasted_address_nor_a_redirect_is_contacted(fetch, limitless):
    event = limitless.add(1)
    with serving() as other:
        assert fetch(f"{other.url}/tournament/{event}/../../x").status == 0
        assert fetch(f"{other.url}/tournament/../../{event}").status == 2
        limitless.faults = {4: status(302, Location=f"{other.url}/tournaments/{event}/details")}
        redirected = fetch(event)
    assert (other.asked, len(limitless.asked), redirected.status) == ([], 4, 1)
    assert "a redirect, which is not followed" in redirected.err


@pytest.mark.parametrize(
    "arguments", [(), ("--organiser", 7), ("--organiser", "7&x=1", "--since", "2026-01-01"), ("",)]
)
def test_wrong_usage_asks_nothing(fetch, limitless, arguments):
    assert (fetch(*arguments).status, limitless.asked) == (2, [])


@pytest.mark.parametrize("fault", [status(503), status(429), stall, cut_short, cut_unnoticed])
def test_a_passing_fault_is_tried_again(fetch, limitless, waits, monkeypatch, fault):
    if fault is stall:
        monkeypatch.setattr("replay.tournament.limitless_api.TIMEOUT", 0.5)
    limitless.faults = {2: fault}
    run = fetch(limitless.add(1))
    assert (run.status, run.rows[0]["players"], waits[0]) == (0, 7, 1)
    assert limitless.asked[1] == limitless.asked[2]


@pytest.mark.parametrize(
    ("headers", "waited"),
    [({"RateLimit": '"50-in-5min"; r=0; t=120'}, [121]), ({"Retry_After": 45}, [45]), ({"Retry_After": 9**9}, [300])],
)
def test_a_429_is_waited_out(fetch, limitless, waits, headers, waited):
    limitless.faults = {1: status(429, **headers)}
    assert (fetch(limitless.add(1)).status, waits) == (0, waited)


def test_no_request_is_sent_once_the_limit_is_used_up(fetch, limitless, waits):
    waited_before = []

    def limit():
        waited_before.append(sum(waits))
        return {"RateLimit": f'"50-in-5min"; r={(2 - len(limitless.asked)) % 50}; t=200'}

    limitless.limit = limit
    assert (fetch(limitless.add(1)).status, waited_before) == (0, [0, 0, 201])


def test_without_the_header_the_published_limit_is_counted(fetch, limitless, waits):
    limitless.limit = dict
    fetch(*(f"{number:024x}" for number in range(51)))
    assert waits == [300]


def test_an_event_that_cannot_be_had_stops_no_other_and_stores_nothing(cli, fetch, limitless):
    early, odd, unranked = limitless.add(1), limitless.add(2), limitless.add(3)
    limitless.events[early] |= {"standings": None, "pairings": []}
    limitless.events[odd]["pairings"] = {"error": "busy"}
    del limitless.events[unranked]["standings"]
    run = fetch("f" * 24, early, odd, limitless.add(4, game="VGC"), unranked)
    assert (run.status, stored(cli)) == (1, ["Weekly 3"])
    for cause in ("no such event", "no standings or pairings yet", "its pairings cannot be read", "an event of VGC"):
        assert cause in run.err


def test_an_organisers_events_are_paged_through_and_a_broken_run_resumes(cli, fetch, limitless, monkeypatch):
    monkeypatch.setattr("replay.tournament.limitless_api.PAGE_SIZE", 2)
    ids = [limitless.add(day, f"2020-03-0{day}") for day in range(1, 6)]
    limitless.add(6, "2020-03-03", organiser=8)
    limitless.add(7, "2999-01-01")
    limitless.faults = dict.fromkeys(range(9, 99), status(500))  # from the second event's pairings on
    broken = fetch(*ORGANISER)
    assert (broken.status, stored(cli), len(limitless.asked)) == (1, ["Weekly 2"], 8 + 2 * TRIES)
    assert f"fetch {' '.join(ids[2:])}" in broken.err
    assert fetch(ids[2]).status == 3

    limitless.faults, limitless.asked = {}, []
    assert statuses(fetch(*ORGANISER, "--until", "2020-03-04")) == [("Weekly 3", "imported"), ("Weekly 4", "imported")]
    assert not any(ids[1] in path for path in limitless.asked)
    assert [row["status"] for row in fetch(*ORGANISER, "--again").rows] == [*["unchanged"] * 3, "imported"]


def test_an_organisers_running_event_is_fetched_again_and_a_removed_one_is_not(cli, fetch, limitless):
    running, _ = limitless.add(1, "2020-03-03"), limitless.add(2, "2020-03-04")
    limitless.events[running]["pairings"][-1]["winner"] = None
    fetch(*ORGANISER)
    cli("tournament", "undo", "Weekly 2")
    limitless.events[running]["pairings"][-1]["winner"] = "wallace"
    assert statuses(fetch(*ORGANISER)) == [("Weekly 1", "updated")]
