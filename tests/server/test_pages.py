"""What the pages say without a browser: failures, the guide, and the choice of language."""

import re

import pytest

from tests.support.archives import in_process, key_of, lookalike, opened, play, store

END = "T23:59:59.999999"


@pytest.fixture
def archive(sqlite_archive):
    return sqlite_archive


@pytest.mark.parametrize("prefix", ["", "/games/koikoi"])
def test_a_browser_gets_each_failure_as_a_page_that_finds_its_styles(archive, prefix):
    archive.remove(removed := store(archive, "valid-steps"))
    failures = {
        "/verfy": (404, "No such page"),
        "/a/b%2Fc/d/": (404, "No such page"),
        "/apiary": (404, "No such page"),
        "/static/css/none.css": (404, "No such page"),
        "/static/%00": (404, "No such page"),
        "/relay/room": (404, "No such page"),
        "/m/": (404, "No such page"),
        "/m/%00": (404, "No such match"),
        f"/m/{removed}": (410, "was removed"),
        "/players/nobody": (404, "No such player"),
        "/?result=won": (400, "needs their key"),
        "/players?page=2": (404, "No such page"),
        "/players?until=soon": (400, "“Played until” must be one date"),
        "/?key=abc": (400, "“Key fingerprint” must be"),
        "/?cursor=1": (400, "may have been cut short"),
    }
    with in_process(archive, public_url="https://example.org/games/koikoi") as client:
        for path in ("/verfy", "/static/css/none.css", "/m/0123"):
            answer = client.get(prefix + path)  # as a program asks, with */*
            assert (answer.status_code, "message" in answer.json()) == (404, True)
        client.headers["accept"] = "text/html,*/*;q=0.8"
        for path, (status, says) in failures.items():
            answer = client.get(prefix + path)
            assert (answer.status_code, says in answer.text) == (status, True), path
            style = re.search(r'href="([^"]*site\.css)"', answer.text)[1]
            assert answer.url.join(style).path == f"{prefix}/static/css/site.css"
        refused = client.post(f"{prefix}/verify")
        assert (refused.status_code, "<h1>" in refused.text) == (405, True)
        assert "GET" in refused.headers["allow"]
        with archive.engine.begin() as connection:
            connection.exec_driver_sql("DROP TABLE matches")
        assert "not available" in client.get(f"{prefix}/").text
        assert client.get(f"{prefix}/api/matches").json()["message"]


def test_an_id_leads_to_its_match_however_it_was_passed_on(archive):
    match_id = store(archive, "valid-steps")
    short = match_id[:8].upper()
    with in_process(archive) as client:
        for path in (f"/m/{short}", f"/m/{match_id}.", f"/m/{match_id}/", f"/?search={short}"):
            answer = client.get(path)
            assert (answer.status_code, answer.url.path) == (200, f"/m/{match_id}")


def test_a_name_that_looks_like_hex_is_not_taken_for_an_id(archive):
    archive.add(row := lookalike(0xABBE_0000_0000_0000), b"log")
    with in_process(archive) as client:
        answer = client.get("/?search=Abbe")
    assert answer.url.path == "/" and "id begins that way" in answer.text
    assert f"m/{row.id}" in answer.text


def test_the_search_takes_what_people_paste_and_its_advice_fits(archive):
    match_id, key = play(archive, "Aki", "Ben", (1, 0)), key_of("Aki")
    play(archive, "Chie", "Dai", (1, 0))
    shown = f"{key[:4]} {key[4:8]}…"
    with in_process(archive) as client:
        for query in (
            *({"search": text} for text in (key, shown, "aki vs. Ben", "Ben v Aki", "Aki対Ben")),
            {"key": shown},
            {"search": "aki", "from": "2026-03-15", "to": "2026-03-13"},
            {"search": "aki", "from": "2026-03-15T00:00+09:00", "to": f"2026-03-14{END}+09:00"},
            {"search": "aki", "since": "2026-06-02", "until": "2026-06-01"},
        ):
            page = client.get("/", params=query).text
            assert re.findall(r'href="./m/(\w+)', page) == [match_id], query
            assert f"players/{key}" in page
        for query, advice in {
            "search=Akira": "a part of the name",
            f"search={'0' * 32}": "has that key",
            f"key={'0' * 32}": "has that key",
            "search=aki&opponent=dai": "leaving something out",
            "search=aki&to=2020-01-01": "but some fit others",
            "search=nobody&to=2020-01-01": "a part of the name",
        }.items():
            assert advice in client.get(f"/?{query}").text, query
        table = client.get("/players?since=2026-03-31&until=2026-03-01")
        assert dict(table.url.params) == {"from": "2026-03-01", "to": "2026-03-31"}


def test_the_front_page_always_says_how_to_play_and_to_add_a_match(tmp_path):
    with opened(tmp_path / "db", quota=100) as archive:
        archive.add(lookalike(1, winner=1, resigned=0, totals=[8, 5]), b"log")
        with in_process(archive, upload_token="sesame", public_url="http://[::1]/k") as client:
            page = client.get("/").text
    for said in ("koikoi practice", "--server &#39;http://[::1]/k&#39; --token TOKEN", "no room"):
        assert said in page
    assert "sesame" not in page
    assert re.search(r"Ben</bdi></span>\s*<em>won</em>", page) and "Aki</bdi> resigned" in page


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        ("", "en"),
        ("ja-JP,ja;q=0.9,en;q=0.8", "ja"),
        ("en;q=0.5, fr, zh-TW;q=0.7", "zh-Hant"),
        ("ja;q=0, *;q=0.1", "en"),
        ("ja;q=x,,;,zh", "zh-Hans"),
    ],
)
def test_a_page_follows_the_browsers_language(archive, marked, header, chosen):
    with in_process(archive) as client:
        for path in ("/", "/nowhere"):
            answer = client.get(path, headers={"accept": "text/html", "accept-language": header})
            assert f'<html lang="{chosen}">' in answer.text
            assert ("«Skip to the content»" in answer.text) == (chosen != "en")
            assert answer.headers["vary"].startswith("accept-language, cookie")
            assert "set-cookie" not in answer.headers


def test_the_switch_is_remembered_and_the_api_ignores_it(archive, marked):
    paths = [
        "/api/matches",
        "/api/matches?limit=0",
        f"/api/matches/{store(archive, 'valid-steps')}",
    ]
    with in_process(archive) as client:
        in_english = [client.get(path).content for path in paths]
        client.headers["accept-language"] = "zh"
        assert 'href="?search=a%26b&amp;lang=ja"' in client.get("/?search=a%26b").text
        client.get("/players?lang=ja")
        assert client.get("/verify?lang=klingon").headers["content-language"] == "ja"
        assert [client.get(path).content for path in paths] == in_english


def test_no_page_has_a_word_outside_the_catalogue(archive, marked):
    archive.add(row := lookalike(1, ("一", "二"), resigned=0, winner=1), b"log")
    archive.add(lookalike(2, ("一", "二")), b"log")
    archive.add(lookalike(3, ("一", "三"), ("a" * 32, "c" * 32)), b"log")
    paths = [
        "/",
        f"/?key={'a' * 32}&result=won",
        "/?search=一&limit=1",
        "/?search=x",
        "/?since=1",
        "/players",
        "/verify",
        "/none",
    ]
    with in_process(archive, upload_token="sesame") as client:
        for path in [*paths, f"/players/{'a' * 32}", f"/m/{row.id}"]:
            page = client.get(path, headers={"accept": "text/html", "accept-language": "ja"}).text
            page = re.sub(
                r"<(script|code|kbd|time)\b.*?</\1>|(?<=>)English|Shift", "", page, flags=re.DOTALL
            )
            labels = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', page)
            text = " ".join([re.sub("<[^>]*>", " ", page), *labels])
            while "«" in text:
                text = re.sub("«[^«»]*»", "", text)
            assert re.findall("[A-Za-z]{2,}", text) == [], path
