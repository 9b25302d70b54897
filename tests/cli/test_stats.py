"""`koikoi stats`, and the filters that it shares with `matches`."""

import json
import time
from functools import cache

import pytest

from koikoi_net.cli import career
from koikoi_net.formats import reviews
from koikoi_net.storage import reviews as kept
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from koikoi_net.terminal.plain.stats import section_lines
from koikoi_net.wording.stats import Bar, Section
from tests.support.careers import keep, review_of_vector, skimmed
from tests.support.commands import assert_fails, json_lines
from tests.support.counting import count_from_records
from tests.support.homes import resigned, store
from tests.support.matches import Table

SEATS = {
    "nintendo": 1,
    "steps": 0,
    "koikoi-japan": 0,
    "resigned": 1,
    "lucky-four": 1,
    "host-deals": 0,
}
MARCH_14 = 1_773_482_400  # at ten in the morning, UTC
DAY = 86_400


@pytest.fixture
def stats(koikoi):
    def call(*flags):
        code, out, err = koikoi("stats", "--json", *flags)
        assert (code, err) == (0, "")
        return json.loads(out)

    return call


@cache
def practice():
    return Table(3, names=("Aki", "Easy bot"), started=MARCH_14 + DAY).play()


def test_the_figures_agree_with_a_count_from_the_records(stats):
    for name, seat in SEATS.items():
        keep(name, seat, reviewed=False)
    plain = count_from_records([(skimmed(n).record().to_json(), s) for n, s in SEATS.items()])
    found = stats()
    assert (found["won"], found["lost"], found["tied"]) == plain["record"] and all(plain["record"])
    assert (found["matches"], found["rounds"], found["points"]) == (
        6,
        plain["rounds"],
        plain["points"],
    )
    assert tuple(found["calls"][key] for key in ("rounds", "won", "lost")) == plain["calls"]
    assert found["yaku"] == plain["yaku"] != {}
    assert found["brights"]["dealt"] == plain["brights"]
    assert (found["unreviewed"], found["cost"], found["too_few"]) == (6, None, False)


def test_the_costs_are_those_of_the_reviews(koikoi, stats):
    for name in ("steps", "nintendo"):
        keep(name, 0)
    lost = sum(review_of_vector(name).lost[0] for name in ("steps", "nintendo"))
    found = stats()
    assert found["cost"]["a_round"] == pytest.approx(lost / 3, abs=0.01)
    assert found["mistakes"][0] == {"kind": "rash_call", "times": 1, "cost": 7.15}
    code, out, err = koikoi("stats")
    assert (code, err) == (0, "")
    for words in ("too few matches", "calling koi-koi too boldly", "koikoi drill", "█"):
        assert words in out
    assert f"your choices cost {lost / 3:.1f} points a round" in out


def test_the_counts_come_first_and_an_interrupted_run_goes_on_later(koikoi, monkeypatch, capsys):
    new = store(practice(), met=False)
    old = store(resigned(0, started=MARCH_14))
    asked, review_stored = [], career.review_stored

    def interrupted_once(stored):
        asked.append(stored)
        if len(asked) == 1:
            assert "Your record" in capsys.readouterr().out
        if len(asked) == 2:
            raise KeyboardInterrupt
        return review_stored(stored)

    monkeypatch.setattr(career, "review_stored", interrupted_once)
    monkeypatch.setattr(career, "usable_cores", lambda: 1)
    result = koikoi("stats")
    assert_fails(result, 130, "interrupted", "goes on from there")
    assert "In 1 reviewed match" in result[1] and "1 match is not reviewed yet" in result[1]
    for _ in range(2):
        assert "not reviewed" not in koikoi("stats")[1]
    assert asked == [new, old, old]


def test_reviews_are_made_in_other_processes_and_kept(stats, monkeypatch):
    for name in ("steps", "exhausted"):
        keep(name, 0, reviewed=False)
    monkeypatch.setattr(career, "usable_cores", lambda: 2)
    assert stats("--review")["unreviewed"] == 0 == stats()["unreviewed"]
    assert kept.kept_review(Home.locate(), skimmed("steps").head.hex()) == review_of_vector("steps")


@pytest.mark.parametrize("spoil", [b"", b"[1]\n", b"[1,[0,[[7,7,7]],[]]]\n", b"\xff", None])
def test_a_damaged_review_or_an_older_one_is_made_again(stats, monkeypatch, spoil):
    keep("exhausted", 0)
    before = stats()
    if spoil is None:
        for module in (kept, reviews):
            monkeypatch.setattr(module, "REVIEW_VERSION", module.REVIEW_VERSION + 1)
    else:
        next(Home.locate().path.glob("reviews/*")).write_bytes(spoil)
    assert stats()["unreviewed"] == 1
    assert stats("--review") == before


@pytest.mark.parametrize("where", [0.001, 0.2, 0.5, 0.9, 0.999, None])
def test_a_damaged_log_is_named_and_left_out(koikoi, where):
    keep("steps", 0)
    path = keep("nintendo", 0).log_path
    data = bytearray(path.read_bytes())
    if where is None:
        del data[-300:]
    else:
        data[int(where * len(data))] ^= 1
    path.write_bytes(data)
    _, out, err = koikoi("stats", "--json")
    assert json.loads(out)["matches"] == 1 and str(path) in err


def test_a_match_against_oneself_is_left_out_and_said_to_be(koikoi):
    for seat in (0, 1):
        keep("steps", seat)
    assert "1 match is left out, since you had both" in koikoi("stats")[1]


def test_with_no_match_it_says_what_to_do(koikoi, stats):
    assert koikoi("stats") == (0, "You have finished no match yet. Try: koikoi practice\n", "")
    assert (stats()["matches"], stats()["yaku"], stats()["calls"]["rounds"]) == (0, {}, 0)
    assert "No finished match fits" in koikoi("stats", "--against", "Zed")[1]


@pytest.fixture
def mixed(monkeypatch):
    """In Tokyo, where the last of these began on the 17th."""
    with monkeypatch.context() as zone:
        zone.setenv("TZ", "JST-9")
        time.tzset()
        ids = {
            "ben": store(resigned(0, started=MARCH_14)).id,
            "bot": store(practice(), met=False).id,
            "other ben": store(resigned(1, 1, started=MARCH_14 + 2 * DAY + 6 * 3600), met=False).id,
            "nintendo": keep("nintendo", 1).id,
        }
        yield ids
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        (["--against", "easy"], ["bot"]),
        (["--against", "EASY BOT"], ["bot"]),
        (["--against", "normal"], []),
        (["--against", " ｂｅｎ"], ["ben"]),
        (["--against", "Aki"], ["nintendo"]),
        (["--against", ""], []),
        (["--rules", "Nintendo"], ["nintendo"]),
        (["--rules", "standard", "--since", "2026-03-15"], ["bot", "other ben"]),
        (["--until", "2026/3/16"], ["ben", "bot"]),
        (["--since", "２０２６年３月１７日", "--until", "2026-03-17"], ["other ben"]),
        (["--until", "2026-03-14T10:00Z"], ["ben"]),
    ],
)
def test_stats_and_matches_pick_the_same_matches(koikoi, stats, mixed, flags, wanted):
    listed = json_lines(koikoi("matches", "--json", *flags)[1])
    assert {match["id"] for match in listed} == {mixed[name] for name in wanted}
    assert stats(*flags)["matches"] == len(wanted)


def test_people_are_apart_from_bots_and_a_friend_goes_by_your_name_for_them(stats):
    store(resigned(0, started=MARCH_14))
    store(practice(), met=False)
    found = stats()
    assert (found["people"]["lost"], list(found["bots"]), found["matches"]) == (1, ["easy"], 2)
    friends = Friends(Home.locate())
    friends.rename(friends.find("Ben"), "Benny")
    assert stats("--against", "benny")["people"]["matches"] == 1


@pytest.mark.parametrize("command", ["stats", "matches"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--since", "3/4/2026"], "year first"),
        (["--until", "2026-02-30"], "needs a date"),
        (["--since", "0001-01-01"], "needs a date"),
        (["--since", "2026-03-02", "--until", "2026-03-01"], "later than"),
        (["--rules", "nintend"], "nintend"),
    ],
)
def test_a_bad_filter_is_named(koikoi, command, flags, cause):
    assert_fails(koikoi(command, *flags), 2, cause)


@pytest.mark.parametrize(
    ("encoding", "full", "half"), [("utf-8", "██", "▄▄"), ("ascii", "##", "..")]
)
def test_the_plot_is_to_scale_in_any_encoding(encoding, full, half):
    bars = [Bar(value, f"{value:.1f}", "2026-03-14", "2026-03-15") for value in (6, 2.5, 0)]
    assert list(section_lines([Section("Cost", [], bars=bars)], encoding))[2:] == [
        f"  6.0 | {full}",
        f"      | {full}",
        f"      | {full}",
        f"      | {full} {half}",
        f"      | {full} {full}",
        f"      | {full} {full}",
        "    0 +---------",
        "        2026-03-14 2026-03-15",
    ]
