"""The table of a season and players' records, on both databases."""

import re
from html import unescape
from random import Random

import pytest
from sqlalchemy import event

from replay_server.archive import players, times
from replay_server.archive.query import Period
from tests.support.archives import in_process, key_of, play, status_of

MARCH = Period(times.from_text("2026-03-01"), times.from_text("2026-03-31", end_of_day=True))


def standings(archive, period=MARCH, page=1):
    rows = players.table(archive.engine, period, page).rows
    return [(row.place, row.name, row.record.leads) for row in rows]


def test_beating_one_opponent_often_gains_no_more_than_beating_them_once(archive):
    for _ in range(7):
        play(archive, "Farmer", "Ben", (30, 0))
    play(archive, "Aki", "Ben", (5, 4))
    play(archive, "Chie", "Aki", (0, 1))
    play(archive, "Chie", "Ben", (9, 0))
    play(archive, "Chie", "Ben", (0, 2))
    assert standings(archive) == [
        (1, "Aki", 2),
        (2, "Farmer", 1),
        (3, "Chie", 0.5),
        (4, "Ben", 0.5),
    ]


def test_points_a_round_come_next_and_equal_records_share_a_place(archive):
    play(archive, "Aki", "Ben", (12, 0), rounds=6)
    play(archive, "Chie", "Dai", (4, 0), rounds=2)
    play(archive, "Emi", "Fumi", (33, 27), rounds=1, rules={"stake": 30})
    play(archive, "Gen", "Hana", (0, 0), rounds=0, winner=0, resigned=1)
    assert sorted(standings(archive)) == [
        (1, "Emi", 1),
        (2, "Aki", 1),
        (2, "Chie", 1),
        (4, "Gen", 1),
        (5, "Ben", 0),
        (5, "Dai", 0),
        (5, "Hana", 0),
        (8, "Fumi", 0),
    ]


def test_the_table_covers_the_dates_played_which_are_never_after_the_upload(archive):
    play(archive, "Aki", "Ben", (1, 0), day="2026-03-31T23:59Z", uploaded="2026-05-01")
    play(archive, "Chie", "Dai", (1, 0), day="2026-02-28", uploaded="2026-03-02")
    play(archive, "Emi", "Fumi", (2, 0), day="2031-01-01", uploaded="2026-03-02")
    assert [name for _, name, leads in standings(archive) if leads] == ["Emi", "Aki"]


def test_practice_and_unlisted_and_removed_matches_count_nowhere(archive):
    for bot in ("Normal bot", "Bot (random)"):
        practice = play(archive, "Aki", bot, (9, 0))
    play(archive, "Aki", "Ben", (9, 0), unlisted=True)
    archive.remove(play(archive, "Aki", "Ben", (9, 0)))
    result = play(archive, "Normal bot", "Ben", (0, 9))  # A bot never hosts.
    assert standings(archive) == [(1, "Ben", 1), (2, "Normal bot", 0)]
    with in_process(archive) as client:
        aki = client.get(f"/api/players/{key_of('Aki')}").json()
        assert [aki[name] for name in ("name", "played", "won", "practice")] == ["Aki", 0, 0, 2]
        listed = client.get("/api/matches").json()["matches"]
        assert [match["id"] for match in listed if not match["practice"]] == [result]
        assert "practice against a bot" in client.get(f"/m/{practice}").text
        for path in ("/", f"/players/{key_of('Aki')}"):
            assert client.get(path).text.count("<strong>Practice</strong>") == 2


def test_passing_over_players_with_no_chance_changes_no_page(archive, monkeypatch):
    random = Random(3)
    for _ in range(60):
        host, guest = random.sample("AAABBCDEFGHIJKL", 2)
        if host != guest:
            play(archive, host, guest, (random.randrange(3), random.randrange(3)))
    whole = standings(archive)
    monkeypatch.setattr(players, "PAGE_SIZE", 3)
    monkeypatch.setattr(players, "_BATCH", 1)
    assert [row for page in (1, 2, 3, 4, 5) for row in standings(archive, page=page)] == whole
    assert players.table(archive.engine, MARCH, 1).total == len(whole) == 12


def test_the_table_reads_only_one_index_in_sqlite(sqlite_archive):
    play(sqlite_archive, "Aki", "Ben", (1, 0))
    plans = []

    @event.listens_for(sqlite_archive.engine, "before_cursor_execute")
    def explain(connection, cursor, statement, values, *_):
        steps = cursor.execute(f"EXPLAIN QUERY PLAN {statement}", values)
        plans.extend(step[-1] for step in steps if " seats" in step[-1])

    standings(sqlite_archive)
    assert all("COVERING INDEX seats_by_key" in plan for plan in plans[:2]), plans
    assert all(plan.startswith("SEARCH") for plan in plans[1:]), plans


@pytest.mark.parametrize("path", ["/players", f"/players/{key_of('Aki')}"])
def test_each_figure_leads_to_its_matches_and_keeps_the_dates(archive, path):
    for totals in ((1, 0), (2, 0), (0, 3), (4, 4)):
        play(archive, "Aki", "Ben", totals)
    play(archive, "Chie", "Aki", (0, 1))
    play(archive, "Aki", "Ben", (1, 0), day="2026-02-01")
    play(archive, "Aki", "Easy bot", (1, 0))
    with in_process(archive) as client:
        page = client.get(f"{path}?from=2026-03-01&to=2026-03-31")
        links = re.findall(r'<a href="([^"]*(?:key=|players/)[^"]*)">([^<]*)', page.text)
        kept = [link for link, text in links if "from=2026-03-01&amp;to=2026-03-31" in link]
        assert len(kept) == len(links) > 12
        counts = re.findall(
            r'(?:"(?:played|won|lost|tied)"|<dd)><a href="([^"]*)">(\d+)<', page.text
        )
        cells = re.findall(r'<a href="([^"]*)">(\d+–[\d–]+)<', page.text)
        assert len(counts) > 6 and len(cells) == (4 if path == "/players" else 0)
        for link, figure in counts + cells:
            behind = client.get(page.url.join(unescape(link))).text
            assert behind.count('class="panel" href') == sum(map(int, figure.split("–"))), link


def test_the_cross_table_tells_equal_names_apart_by_their_places(sqlite_archive):
    play(sqlite_archive, "Player", "Player", (0, 3), keys=(key_of("Aki"), key_of("Ben")))
    with in_process(sqlite_archive) as client:
        page = client.get("/players").text
    assert re.findall(r"Player</bdi><small>(\d)", page) == ["1", "2"]
    rows = re.findall(r'<small>(\d)</small><a href="./players/(\w+)', page)
    assert rows == [("1", key_of("Ben")), ("2", key_of("Aki"))]


def test_more_than_24_players_get_no_cross_table(sqlite_archive):
    with in_process(sqlite_archive) as client:
        for number in range(24):
            play(sqlite_archive, "Aki", f"Guest {number}", (1, 0))
            if number >= 22:
                page = client.get("/players").text
                assert ("Who has met whom" in page) == (number == 22) and "no rating" in page


def test_a_players_link_may_be_cut_short_or_end_in_punctuation(archive):
    key = key_of("Aki")
    play(archive, "Aki", "Ben", (1, 0))
    with in_process(archive) as client:
        for typed in (f"{key})", f"{key}/", f"{key}。", key[:20], key[:8].upper()):
            answer = client.get(f"/players/{typed}?from=2026-03-01")
            assert (answer.status_code, answer.url.path) == (200, f"/players/{key}")
            assert answer.url.params["from"] == "2026-03-01"
        assert client.get(f"/api/players/{key[:8]}").json()["fingerprint"] == key
        play(archive, "Twin", "Ben", (1, 0), keys=(key[:8] + "0" * 24, key_of("Ben")))
        client.headers["accept"] = "text/html"
        for typed, says in ((key[:8], "cut short"), (key[:5], "cut short"), ("0" * 32, "no match")):
            answer = client.get(f"/players/{typed}")
            assert (answer.status_code, says in answer.text) == (404, True)
    assert status_of(players.resolve, archive.engine, "\0") == 404
