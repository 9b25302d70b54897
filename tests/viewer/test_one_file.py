"""The one-file replay, with no browser."""

import json
import quopri
import re
import webbrowser
from importlib.resources import files

import pytest

from koikoi_net.cli.main import run
from koikoi_net.protocol.verify import verify_log
from koikoi_net.viewer.embedded import BadPage, embedded, unwrap_page
from koikoi_net.viewer.one_file import page_of_log
from tests.support.matches import GENERATED_RECORDS, VECTORS, vector

LOG = vector("valid-lucky-four")
SOURCE = str(VECTORS / "valid-lucky-four.koikoi")
SAVINGS = {
    "as it is": lambda page: page,
    "Windows line ends": lambda page: page.replace(b"\n", b"\r\n"),
    "a byte-order mark": lambda page: page.decode().encode("utf-8-sig"),
    "UTF-16": lambda page: page.decode().encode("utf-16"),
    "marked twice": lambda page: ("\ufeff" + page.decode()).encode("utf-16"),
    "a comment first": lambda page: b"\n<!-- saved from url=(0014)about:internet -->\n" + page,
    "a web archive": lambda page: b"From: <Saved by Blink>\r\n\r\n" + quopri.encodestring(page),
    "wrapped lines": lambda page: re.sub(rb"([A-Za-z0-9+/]{900})", rb"\1\r\n ", page),
}


@pytest.fixture(scope="module")
def page():
    return page_of_log(LOG, verify_log(LOG))


@pytest.mark.parametrize("saving", SAVINGS)
def test_the_log_comes_out_of_the_page_however_it_was_saved(page, saving):
    assert unwrap_page(SAVINGS[saving](page)) == LOG


@pytest.mark.parametrize("data", [b"", LOG, LOG + embedded(b"x").encode(), b'{"a": "<html>"}'])
def test_what_is_no_page_is_left_alone(data):
    assert unwrap_page(data) == data


def test_a_page_without_one_whole_log_is_refused(page):
    link = embedded(LOG).encode()
    start = page.index(link)
    for broken, cause in [
        (page.replace(link, b"#"), "no log inside"),
        (page[: start + len(embedded(bytes(300)))], "cut short"),
        (page.replace(link, link[:100] + link[101:]), "damaged"),
        (page.replace(link, link[:100] + b"*" + link[101:]), "damaged"),
        (page + f'<a href="{embedded(b"other")}">'.encode(), "more than one"),
    ]:
        with pytest.raises(BadPage, match=cause):
            unwrap_page(broken)


def test_twelve_rounds_make_a_page_of_half_the_limit(tmp_path):
    path = tmp_path / "match.html"
    assert run(["replay", str(VECTORS / "valid-twelve-rounds.koikoi"), "--html", str(path)]) == 0
    assert path.stat().st_size < 750_000
    assert unwrap_page(path.read_bytes()) == vector("valid-twelve-rounds")


def test_a_cheats_page_is_written_and_keeps_the_exit_code(tmp_path, capsys):
    path = tmp_path / "cheat.html"
    assert run(["replay", str(VECTORS / "cheat-wrong-month.koikoi"), "--html", str(path)]) == 3
    assert "koikoi verify cheat.html" in capsys.readouterr().out
    assert "Ben cheated in round 1" in path.read_text(encoding="utf-8")


def test_a_record_makes_a_page_that_holds_it(tmp_path):
    path = tmp_path / "record.html"
    assert run(["replay", str(GENERATED_RECORDS), "--match", "2", "--html", str(path)]) == 0
    second = json.loads(GENERATED_RECORDS.read_text(encoding="utf-8").splitlines()[1])
    assert json.loads(unwrap_page(path.read_bytes()))["final"] == second["final"]


def test_only_an_earlier_page_is_overwritten(tmp_path, capsys):
    path = tmp_path / "mine"
    for _ in range(2):
        assert run(["replay", SOURCE, "--html", str(path)]) == 0
    path.write_bytes(LOG)
    assert run(["replay", SOURCE, "--html", str(path)]) == 2
    assert path.read_bytes() == LOG
    assert run(["replay", SOURCE, "--html", str(tmp_path)]) == 2
    assert run(["replay", SOURCE, "--html", "-", "--web"]) == 2
    assert run(["replay", SOURCE, "--html", str(tmp_path / "no" / "page.html")]) == 1
    assert "cannot write" in capsys.readouterr().err


@pytest.mark.parametrize(("starts", "code"), [(True, 0), (False, 1)])
def test_web_opens_the_page_or_says_where_it_is(tmp_path, monkeypatch, capsys, starts, code):
    opened = []
    monkeypatch.setattr("koikoi_net.cli.replay_page.user_downloads_path", lambda: tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or starts)
    assert run(["replay", SOURCE, "--web"]) == code
    (path,) = tmp_path.glob("koikoi-*.html")
    assert opened == [path.as_uri()]
    assert str(path) in capsys.readouterr().out


def test_the_scripts_and_their_messages_name_the_same_keys(page):
    (table,) = re.findall(rb"data-words>(.*?)</script>", page)
    scripts = (files("koikoi_net.viewer") / "static" / "js").iterdir()
    source = "".join(script.read_text(encoding="utf-8") for script in scripts)
    keys = set(json.loads(table))
    areas = "|".join({key.split(".")[0] for key in keys})
    named = set(re.findall(rf'"((?:{areas})\.\w+)"', source))
    computed = tuple(re.findall(rf"`((?:{areas})\.)\$", source))
    assert named <= keys
    assert {key for key in keys - named if not key.startswith(computed)} == set()
