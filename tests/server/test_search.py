"""Finding matches, on both databases."""

from dataclasses import replace

import pytest

from replay_server.archive import players, search, times
from replay_server.archive.folding import folded
from replay_server.archive.search import browse, find, page_statement, places
from replay_server.errors import Refusal
from tests.support.archives import asked, found, lookalike, status_of

A, B, C, D = (digit * 32 for digit in "abcd")


@pytest.fixture(params=["by name", "by date"])
def either_way(request, monkeypatch):
    """A search reads the matches of a few names, or all matches in order if many names fit."""
    if request.param == "by date":
        monkeypatch.setattr(search, "_FEW_NAMES", 0)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Tanaka", "Aki Tanaka"),
        ("山田花子", "山田　花子"),
        ("サクラ", "さくら"),
        ("ｶﾞｸ", "がく"),
        ("Zoe", "Zoë"),
        ("ZOË", "ｚｏｅ"),
        ("o'brien", "O’Brien"),
        ("obrien", "Oʼ Brien"),
        ("jean luc", "Jean-Luc"),
        ("strasse", "Straße"),
        ("lukasz soren", "Łukasz Søren"),
        ("isik", "IŞIK"),
        ("ジョンスミス", "ジョン・スミス"),
        ("葛城", "葛\U000e0100城"),
        ("ben", "B\u200ben"),
        ("민수", "김민수"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, name):
    assert folded(typed) in folded(name)


@pytest.mark.parametrize(("typed", "name"), [("か", "が"), ("미", "민"), ("%", "Aki")])
def test_other_syllables_stay_apart(typed, name):
    assert folded(typed) not in folded(name)


def test_search_by_parts_of_names(archive, either_way):
    played = [
        (("Aki Tanaka", "Ben"), (A, B)),
        (("Ben", "Zoë"), (B, "f" * 32)),
        (("Tanaka", "Anna"), (A, C)),
        (("100%\\", "山田 花子"), (D, "e" * 32)),
    ]
    for number, (names, keys) in enumerate(played):
        archive.add(lookalike(number, names, keys), b"log", uploaded=number)
    expected = {
        "search=TANAKA": [2, 0],
        "search=an": [2, 0],  # once, though it fits both seats
        "search=an&search=an": [2],
        "search=aki&search=tanaka": [],  # They must be two players.
        "search=zoe&search=b": [1],
        "search=n&search=zoe": [1],
        "search=山田花子": [3],
        "search=%25": [3],
        "search=%00": [],
        "search='": [],
        f"search={'x' * 10_000}": [],
        f"search=tanaka&key={C}": [2],
        "search=aki&player=ben": [0],
        "player=Aki": [],
    }
    assert {text: found(archive, text) for text in expected} == expected


@pytest.mark.parametrize("text", ["", "search=ak", f"key={A}&since=1970-01-01"])
def test_pages_lead_both_ways_and_say_how_many_there_are(archive, either_way, text):
    def page(cursor, backwards=False):
        query = replace(asked(f"{text}&limit=3&cursor={cursor or ''}"), backwards=backwards)
        results = browse(archive.engine, query)
        assert results.total == 8
        return [int(match["id"], 16) for match in results.matches], results.newer, results.older

    for number in range(8):
        archive.add(lookalike(number), b"log", uploaded=number // 2)
    first = page(None)
    second = page(first[2])
    third = page(second[2])
    assert [first[0], second[0], third[0]] == [[7, 6, 5], [4, 3, 2], [1, 0]]
    assert first[1] is third[2] is None
    assert page(third[1], backwards=True) == second
    assert page(second[1], backwards=True) == page(f"0-{'0' * 16}") == first


def test_counting_stops_at_a_limit(archive, monkeypatch):
    monkeypatch.setattr(search, "MOST_COUNTED", 2)
    for number in range(5):
        archive.add(lookalike(number), b"log")
    assert browse(archive.engine, asked("search=a&limit=1")).total == 3


def test_an_id_is_found_by_its_start_only_if_it_is_listed_and_the_only_one(archive):
    for number in (0xABCD_1000_0000_0000, 0xABCD_2000_0000_0000):
        archive.add(lookalike(number), b"log")
    archive.add(hidden := lookalike(0xABCD_1FFF_0000_0000), b"log", unlisted=True)
    for typed in ("abcd1", "ABCD1000.", "ａｂｃｄ１", "https://x.example/m/abcd10)#move=2"):
        assert archive.resolve(typed) == "abcd100000000000"
    for typed in ("abcd", "abcd1f", hidden.id[:-1], "abc", "", "abcd1%"):
        assert status_of(archive.resolve, typed) == 404
    assert archive.resolve(f"{hidden.id.upper()}.") == hidden.id
    assert status_of(lambda: archive.resolve(hidden.id, only_listed=True)) == 404


def test_a_search_takes_keys_opponents_results_and_dates_played(archive, either_way):
    played = [
        (("Aki", "Ben"), (A, B), 0, "2026-03-01"),
        (("Akira", "Aki"), (C, A), 0, "2026-03-02"),
        (("Aki", "Normal bot"), (A, D), 0, "2026-03-03"),
        ((A, "Ben"), (C, B), None, "2999-01-01"),  # a name that poses as a key, and a wild clock
    ]
    for number, (names, keys, winner, day) in enumerate(played):
        row = lookalike(number, names, keys, winner=winner, started=day)
        archive.add(row, b"log", times.from_text("2026-04-01") + number)
    expected = {
        f"search={A}": [2, 1, 0],
        "search=BBBB+bbbb…": [3, 0],
        "search=bbbbbbb": [],
        "search=bbbbbbbb&opponent=aki": [0],
        "opponent=bot": [2],
        f"key={A}&opponent=aki": [1],  # not the key's own name
        f"key={A}&search=aki": [2, 1, 0],
        f"key={B}&opponent={A}": [0],
        f"key={A}&search=ben&opponent=akira": [],
        f"key={A}&result=any": [1, 0],
        f"key={A}&result=won": [0],
        f"key={A}&result=lost&opponent={C}": [1],
        f"key={B}&result=tied": [3],
        "from=2026-03-02&to=2026-03-03": [2, 1],
        "from=2026-04-01&to=2026-04-01": [3],
        "search=ben&to=2026-03-31": [0],
        f"key={A}&from=2026-03-02": [2, 1],
        "until=2026-03-31": [],
    }
    assert {text: found(archive, text) for text in expected} == expected


def test_a_players_present_name_finds_their_earlier_ones(archive, either_way):
    def play(number, name, day, **how):
        archive.add(lookalike(number, (name, "Ben"), (A, B), started=day), b"log", number, **how)

    archive.add(lookalike(9, ("Old", "Chie"), (D, C)), b"log", 0)  # somebody else
    now = times.now()
    play(now + 1, "Newer", "2026-03-02")
    play(now + 2, "Old", "2026-03-01")  # uploaded later, but played earlier
    play(now + 3, "Secret", "2026-03-03", unlisted=True)
    assert players.names_of(archive.engine, [A]) == {A: "Newer"}
    for text in ("search=newer", "search=ben&opponent=newer", f"key={B}&opponent=new"):
        assert found(archive, text) == [now + 2, now + 1]
    assert found(archive, "search=old") == [now + 2, 9]
    assert found(archive, "search=secret") == []
    archive.remove(f"{now + 1:016x}")
    assert found(archive, "search=newer") == []


@pytest.mark.parametrize(
    "search", ["", "player=aki", f"key={A}&player=Ben", "until=2030-01-01", "search=e"]
)
def test_pages_hold_each_match_once_while_the_archive_changes(archive, search):
    for number in range(9):
        archive.add(lookalike(number), b"log", uploaded=number // 4)  # with ties
    seen, cursor = [], ""
    while cursor is not None:
        page = find(archive.engine, asked(f"{search}&limit=3&cursor={cursor}"))
        seen += [int(match["id"], 16) for match in page.matches]
        archive.remove(page.matches[-1]["id"])
        archive.add(lookalike(100 + len(seen)), b"log", uploaded=50)
        cursor = page.next
    assert seen == [8, 7, 6, 5, 4, 3, 2, 1, 0]


def test_search_by_players_key_and_date(archive):
    played = [
        (("Aki", "Ben"), (A, B), "2026-03-01T00:00:00"),
        (("Ben", "ÉMILE"), (B, C), "2026-03-02T23:59:59.999999"),
        (("Ben", "Ben"), (A, C), "2026-03-03T00:00:00"),
        (("100%_'\\", "花子"), (C, B), "2026-03-04T12:00:00"),
    ]
    for number, (names, keys, time) in enumerate(played):
        archive.add(lookalike(number, names, keys), b"log", times.from_text(time))
    expected = {
        "player=&key=&since=&until=&limit=&cursor=&other=1": [3, 2, 1, 0],
        "player=+bEN+": [2, 1, 0],
        "player=Ｂｅｎ&player=Aki": [0],
        "player=Ben&player=Ben": [2],
        "player=e%CC%81mile": [1],
        "player=花子&player=100%25_'\\": [3],
        "player=%25": [],
        "player=B_n": [],
        "player=Ben%00": [],
        f"player={'x' * 10_000}": [],
        f"key={A}": [2, 0],
        f"key={'BBBB+' * 8}&player=Ben": [1, 0],
        "since=2026-03-02&until=2026-03-02": [1],
        "since=2026-03-03&player=Ben": [2],
        "until=2026-03-04T20:59%2B09:00": [2, 1, 0],
        "since=0001-01-01T00:00%2B23:00&until=9999-12-31": [3, 2, 1, 0],
        f"until=2026-03-01&cursor={'9' * 18}-{'f' * 16}": [0],
    }
    assert {search: found(archive, search) for search in expected} == expected


@pytest.mark.parametrize(
    "search",
    [
        *(f"limit={text}" for text in ("0", "101", "-1", "1.5", "٣", "9" * 5000, "1&limit=2")),
        *(f"cursor={text}" for text in ("x", "%00", f"{'9' * 19}-{'0' * 16}", "1-%25")),
        *(f"since={text}" for text in ("today", "2026-02-30", "%00", "99999-01-01", "1" * 50)),
        *(f"key={text}" for text in ("abcd", "%25" * 32, "a" * 31 + "%00")),
        "player=a&player=b&player=c",
        "search=a&search=b&search=c",
        "search=a&search=b&opponent=c",
        "from=March",
        "result=won",
        f"result=best&key={A}",
    ],
    ids=lambda search: search[:30],
)
def test_a_bad_query_is_refused_by_name(search):
    with pytest.raises(Refusal, match=f"^{search.partition('=')[0]} m") as refused:
        asked(search)
    assert refused.value.status == 400


@pytest.mark.parametrize("terms", ["", "player=a", "player=a&player=b", f"key={A}&player=a"])
def test_every_list_is_read_in_order_from_an_index(archive, terms):
    is_sqlite = archive.engine.name == "sqlite"
    with archive.engine.connect() as connection:
        if not is_sqlite:  # An empty table is cheapest to scan, so ask what else is possible.
            for method in ("seqscan", "sort", "bitmapscan"):
                connection.exec_driver_sql(f"SET enable_{method} = off")
        for bounds in ("since=2026-01-01&until=2026-02-01", f"cursor=5-{'0' * 16}"):
            query = asked(f"{terms}&{bounds}")
            sql = page_statement(places(connection, query), query).compile(
                connection, compile_kwargs={"literal_binds": True}
            )
            rows = connection.exec_driver_sql(f"EXPLAIN {'QUERY PLAN' * is_sqlite} {sql}")
            plan = "\n".join(row[-1] for row in rows)
            assert "uploaded" in plan
            assert not any(slow in plan for slow in ("SCAN", "TEMP B-TREE", "Seq Scan", "Sort"))
