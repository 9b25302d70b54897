"""The catalogues are whole, nothing bypasses them, and programs never see them."""

import ast
import plistlib
import re
from functools import cache
from html.parser import HTMLParser

import pytest
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS
from rich.cells import cell_len

from koikoi_net import api, language
from koikoi_net.cli import language_choice
from koikoi_net.cli.app import COMMANDS
from koikoi_net.cli.main import run
from koikoi_net.game.deal import Pattern
from koikoi_net.game.events import (
    Misdealt,
)
from koikoi_net.game.rules import OPTIONS, PRESETS
from koikoi_net.language import best_language, speaking
from koikoi_net.protocol.verify import skim_log
from koikoi_net.storage.config import SETTINGS
from koikoi_net.terminal.answers import Answers
from koikoi_net.wording.cards import card_name
from koikoi_net.wording.match import narrate
from koikoi_net.wording.rules import rules_name
from koikoi_net.wording.yaku import _WORDS, yaku_name
from scripts import catalogues
from tests.support.archives import document_of, in_process, opened, store
from tests.support.commands import BOT, KOIKOI, LOOPBACK, assert_fails, processes
from tests.support.matches import GENERATED_RECORDS, VECTORS, vector

LANGUAGES = ["ja", "zh-Hans", "zh-Hant"]
MADE_UP = "eo"
template = cache(catalogues.messages_in_the_code)


@pytest.fixture
def koikoi(capsys):
    return lambda *arguments: (run(list(map(str, arguments))), *capsys.readouterr())


def log(name):
    return VECTORS / f"{name}.koikoi"


def test_there_is_a_catalogue_for_each_language():
    assert language.languages() == ("en", *LANGUAGES)


@pytest.mark.parametrize(
    "path", catalogues.catalogue_files(), ids=lambda path: path.parents[1].name
)
def test_a_catalogue_has_just_the_codes_messages_and_is_compiled(path):
    catalogue = catalogues.read(path)
    assert list(catalogues.faults(catalogue, template())) == [], "run scripts/catalogues.py"
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(catalogue)


def test_no_message_hides_in_an_f_string():
    """Before Python 3.12, Babel cannot see it there."""
    hidden = [
        f"{path.name}:{call.lineno}"
        for package in ("koikoi_net", "replay_server")
        for path in (catalogues.ROOT / package).rglob("*.py")
        for text in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in DEFAULT_KEYWORDS
        if isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


def test_each_kind_of_fault_in_a_catalogue_is_found():
    code, catalogue = Catalog(), Catalog("ja")
    for text in ("absent", "empty", "fuzzy", "{name} wins", "%(name)s wins", "sound {name}"):
        code.add(text)
    wrong = {"empty": "", "gone": "x", "{name} wins": "{nom}", "%(name)s wins": "x"}
    for text, translation in {**wrong, "sound {name}": "{name}"}.items():
        catalogue.add(text, translation)
    catalogue.add("fuzzy", "x", flags=["fuzzy"])
    found = [fault.partition(":")[0] for fault in catalogues.faults(catalogue, code)]
    assert found == ["stale", *["missing"] * 3, *["other fields"] * 2]


@pytest.mark.parametrize(
    ("tag", "terms"),
    [
        ("ja", ["五光", "猪鹿蝶", "赤短", "花見で一杯", "カス"]),
        ("zh-Hans", ["五光", "猪鹿蝶", "赤短", "花见酒"]),
        ("zh-Hant", ["五光", "豬鹿蝶", "赤短", "花見酒"]),
    ],
)
def test_the_games_own_terms(tag, terms):
    with speaking(tag):
        names = map(yaku_name, ["goko", "ino_shika_cho", "akatan", "hanami", "kasu"])
        assert list(names)[: len(terms)] == terms
        assert tag != "ja" or card_name(28) == "芒に月"


@pytest.mark.parametrize(
    ("locale", "misleading"),
    [
        ("ja", "未完|standard ルール"),
        ("zh_Hans", "本金|访客|(?<!密钥)(?<!密钥的)指纹"),
        ("zh_Hant", "喊「?勝負|親權|本金|客方|盃|日誌|(?<!通關)密語|(?<!金鑰)(?<!金鑰的)指紋"),
    ],
)
def test_terms_that_mislead_stay_out(locale, misleading):
    (path,) = (p for p in catalogues.catalogue_files() if p.parents[1].name == locale)
    assert [m.id for m in catalogues.read(path) if re.search(misleading, str(m.string))] == []


@pytest.mark.parametrize(
    ("tag", "rules"), [("ja", "標準ルール"), ("zh-Hans", "标准规则"), ("zh-Hant", "標準規則")]
)
def test_a_preset_and_a_misdeal_on_the_table_have_words_of_their_own(tag, rules):
    with speaking(tag):
        assert rules_name(PRESETS["standard"]) == rules
        assert "手" not in narrate(Misdealt(Pattern.WHOLE_MONTH, None), ("Aki", "Ben"))


@pytest.mark.parametrize(
    ("wishes", "tag"),
    [
        (["ja_JP.eucJP"], "ja"),
        (["zh"], "zh-Hans"),
        (["zh_SG.UTF-8"], "zh-Hans"),
        (["zh-HK"], "zh-Hant"),
        (["zh-Hans-HK"], "zh-Hans"),
        (["ZH_hant"], "zh-Hant"),
        (["fr", "en-GB", "ja"], "en"),
        (["jam", "../ja", ""], None),
    ],
)
def test_a_wish_finds_its_catalogue(wishes, tag):
    assert best_language(wishes) == tag


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("KOIKOI_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


def test_the_variable_outranks_the_setting_and_that_the_system(no_locale, monkeypatch, koikoi):
    chosen = [language_choice.chosen_language()]
    for change in (
        lambda: monkeypatch.setenv("LANG", "zh_TW.UTF-8"),
        lambda: monkeypatch.setenv("LC_ALL", "C.UTF-8"),
        lambda: koikoi("config", "language", "ja_JP"),
        lambda: monkeypatch.setenv("KOIKOI_LANG", "zh-CN"),
    ):
        change()
        chosen.append(language_choice.chosen_language())
    assert chosen == ["en", "zh-Hant", "en", "ja", "zh-Hans"]
    monkeypatch.setenv("KOIKOI_LANG", "klingon")
    assert_fails(koikoi("rules"), 2, "KOIKOI_LANG cannot be", "zh-Hant")


@pytest.mark.parametrize(
    ("variables", "tags"),
    [
        ({}, ["zh-Hant", "ja", None]),
        ({"LANG": "C.UTF-8"}, ["zh-Hant", "ja", None]),
        ({"LANG": "UTF-8"}, ["zh-Hant", "ja", None]),
        ({"LANG": "C.UTF-8", "LANGUAGE": "fr:zh_CN"}, ["zh-Hans", "zh-Hans", None]),
        ({"LANG": "en_GB.UTF-8"}, ["en"] * 3),
        ({"LANG": "C"}, [None] * 3),
        ({"LC_ALL": "C.UTF-8"}, [None] * 3),
    ],
)
def test_macos_and_windows_have_a_setting_of_their_own(
    no_locale, monkeypatch, tmp_path, variables, tags
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    (preferences := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    wishes = plistlib.dumps({"AppleLanguages": ["zh-Hant-US", "en"]}, fmt=plistlib.FMT_BINARY)
    (preferences / ".GlobalPreferences.plist").write_bytes(wishes)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    kernel = type("Windows", (), {"GetUserDefaultUILanguage": lambda: 0x0411})
    monkeypatch.setattr("ctypes.windll", type("Libraries", (), {"kernel32": kernel}), raising=False)
    for platform, tag in zip(("darwin", "win32", "linux"), tags, strict=True):
        monkeypatch.setattr(language_choice, "sys", type("Sys", (), {"platform": platform}))
        assert best_language(language_choice.system_wishes()) == tag


@pytest.mark.parametrize(("encoding", "usage"), [("", False), ("cp1252", True)])
def test_a_locale_need_not_be_installed_but_must_be_showable(
    no_locale, monkeypatch, encoding, usage
):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    with processes() as start:
        code, out, _ = start("--help", program=KOIKOI).finish()
    assert (code, out.startswith("Usage:"), out.isascii()) == (0, usage, usage)


@pytest.mark.parametrize("tag", LANGUAGES)
def test_help_fits_80_columns(koikoi, monkeypatch, tag):
    monkeypatch.setenv("KOIKOI_LANG", tag)
    for command in ([], *([name] for name in COMMANDS)):
        assert max(map(cell_len, koikoi(*command, "--help")[1].splitlines())) < 80


def test_programs_read_the_same_in_every_language(koikoi, monkeypatch):
    def output():
        logs = (log("cheat-coin"), log("valid-lucky-four"), "absent")
        return [koikoi("verify", "--json", "--explain", name) for name in logs]

    english, verdict = output(), api.verify(log("cheat-coin"))
    monkeypatch.setenv("KOIKOI_LANG", "ja")
    assert (output(), api.verify(log("cheat-coin"))) == (english, verdict)
    assert koikoi("verify", log("cheat-coin"))[0] == 3


def test_two_players_with_different_languages_play_each_other(tmp_path, monkeypatch):
    with processes() as start:
        monkeypatch.setenv("KOIKOI_LANG", "ja")
        host = start("host", *LOOPBACK, "--rounds", 1, *BOT[:2], home=tmp_path / "host")
        host.read_until('koikoi join "')
        invite = host.read_until('"')[:-1]
        monkeypatch.setenv("KOIKOI_LANG", "zh-Hant")
        guest = start("join", invite, "--yes", *BOT[:2], home=tmp_path / "guest")
        (first, japanese, _), (second, chinese, _) = host.finish(), guest.finish()
    assert (first, second, "の" in japanese, "の" in chinese, "的" in chinese) == (
        0,
        0,
        True,
        False,
        True,
    )


def scrambled(text):
    """No Latin letter is left but in fields and markup."""
    kept = r"(\{[^}]*\}|%\(\w+\)\w|<[^>]*>|&\w+;)|[A-Za-z]"
    return re.sub(kept, lambda found: found[1] or "ж", text)


@pytest.fixture
def made_up(tmp_path_factory, monkeypatch):
    """A language that is added as any other is, by a catalogue alone."""
    catalogue = Catalog(MADE_UP)
    for message in filter(lambda message: message.id, template()):
        text = tuple(map(scrambled, message.id)) if message.pluralizable else scrambled(message.id)
        catalogue.add(message.id, text, context=message.context)
    folder = tmp_path_factory.mktemp("catalogues")
    (file := folder / MADE_UP / "LC_MESSAGES" / "koikoi.mo").parent.mkdir(parents=True)
    file.write_bytes(catalogues.compiled(catalogue))
    monkeypatch.setattr(language, "CATALOGUES", folder)
    monkeypatch.setenv("KOIKOI_LANG", MADE_UP)
    language.languages.cache_clear()
    yield
    language.languages.cache_clear()


# What is the same in every language: names, and whatever a player types.
_WORDS_OF_THE_PROGRAM = {
    *COMMANDS, *SETTINGS, *PRESETS, *OPTIONS,
    *(word for id, words in _WORDS.items() for word in (id, words.romanised)),
    *("koikoi", "Aki", "Ben", "Bob", "help", "true", "false", "cut", "win", "easy", "normal"),
    *("random", "Koi-Koi", "Easy", "bot", "Shift", "Player", "redeal", "hint", "English"),
}  # fmt: skip
_NOT_WORDS = re.compile(
    r"\b[0-9A-Z]{4}(?:-[0-9A-Z]{4}){3}\b"  # an invite's code
    r"|--player (?:host|guest)"
    r"|\S*[/\\]\S*|--[\w-]+|\b[0-9a-f]{4,}\b|\b[A-Z][A-Z_]+\b|'[^' ]*'|\{\w+\}"
)


def english_in(text):
    words = re.findall(r"[A-Za-z][A-Za-z_.-]+[A-Za-z]", _NOT_WORDS.sub(" ", text))
    return set(words) - _WORDS_OF_THE_PROGRAM


def test_the_made_up_language_shows_a_sentence_that_bypasses_it():
    assert english_in(scrambled("Wins: ") + "Aki leaves --json") == {"leaves"}


COMMAND_LINES = [
    [],
    ["--help"],
    *([name, "--help"] for name in COMMANDS),
    *(["rules", preset, "--set", "points.tsukifuda=4"] for preset in PRESETS),
    ["cards"],
    ["whoami"],
    ["config"],
    ["matches"],
    ["friends"],
    *(["verify", log(f"cheat-{name}")] for name in ("coin", "wrong-draw", "boolean-seat")),
    *(["verify", log(name)] for name in ("altered-renamed", "incomplete-seed-withheld")),
    *(["verify", log(name)] for name in ("incomplete-header-only", "unreadable-version")),
    ["verify", "--explain", log("valid-misdeal"), "--expect-key", "0" * 32],
    *(["replay", log(f"valid-{name}")] for name in ("resigned", "exhausted", "both-lucky")),
    ["replay", GENERATED_RECORDS, "--match", 5],
    ["review", log("valid-sdin")],
    ["score", log("valid-steps")],
    ["verify", VECTORS / "absent"],
    ["verify", VECTORS],
    ["upload", log("valid-lucky-four")],
    ["upload", log("valid-lucky-four"), "--yes", "--server", "http://127.0.0.1:1"],
    ["restore", log("valid-steps")],
    ["hots"],
    ["host", "--prot"],
    ["host", "--port", "x"],
    ["host", "--set", "stake=x"],
    ["host", "--rules", "house"],
    ["host", "--relay", "x"],
    ["host", "--bind", "127.0.0.1", "--port", 0, "--timeout", 0.2],
    ["join", "ABCD"],
    ["resume"],
    ["play", "Aki"],
]  # fmt: skip


def test_no_command_bypasses_the_catalogues(made_up, koikoi):
    said = {" ".join(map(str, line)): "".join(koikoi(*line)[1:]) for line in COMMAND_LINES}
    assert all("ж" in text for text in said.values())
    assert {line: english_in(text) for line, text in said.items() if english_in(text)} == {}


def test_plain_play_does_not_bypass_the_catalogues(made_up, koikoi, monkeypatch):
    typed = ["?", "rules", "score", "table", "hint", "8-9", "resign", "n", "quit", "n"]

    async def answer(self):
        return typed.pop(0) if typed else "1"

    monkeypatch.setattr(Answers, "next", answer)
    code, *said = koikoi(
        "practice",
        "--plain",
        "--rounds",
        2,
        "--name",
        "Aki",
        "--level",
        "easy",
        "--set",
        "lucky_hands=off",
    )
    said += [koikoi(*line)[1] for line in (["matches"], ["review"], [])]
    assert (code, typed, english_in("".join(said))) == (0, [], set())


class Words(HTMLParser):
    """All that a page shows, reads aloud, or keeps for its scripts to show."""

    def __init__(self, page):
        super().__init__()
        self.found, self._skipping = [], False
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self._skipping = tag in ("script", "style", "code", "kbd")
        spoken = ("title", "alt", "placeholder", "aria-label")
        self.found += [value for name, value in attributes if name in spoken]

    def handle_endtag(self, tag):
        self._skipping = False

    def handle_data(self, text):
        if not self._skipping:
            self.found.append(text)


def sentences_of(value):
    """A document's other strings are ids, which have no spaces."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from sentences_of(item)
    elif isinstance(value, str) and " " in value:
        yield value


def test_no_page_bypasses_the_catalogues(made_up, koikoi, tmp_path):
    with opened(tmp_path / "archive.sqlite3") as archive, in_process(archive) as client:
        client.headers.update({"accept": "text/html", "accept-language": MADE_UP})
        said = {"empty": Words(client.get("/").text).found}
        match = store(archive, "valid-sdin")
        store(archive, "valid-resigned")
        key = client.get(f"/api/matches/{match}").json()["fingerprints"][0]
        for path in (
            "/", "/?search=a", "/?search=zzz", "/?since=x", "/players", f"/players/{key}",
            "/players/00", "/verify", "/verfy", f"/m/{match}", f"/m/{'0' * 16}",
        ):  # fmt: skip
            page = client.get(path).text
            assert f'<html lang="{MADE_UP}"' in page
            said[path] = Words(page).found
    with speaking(MADE_UP):
        for name in ("valid-sdin", "valid-misdeal", "valid-resigned", "cheat-coin"):
            said[name] = list(sentences_of(document_of(skim_log(vector(name)))))
    koikoi("replay", log("valid-lucky-four"), "--html", tmp_path / "page.html")
    said["one file"] = Words((tmp_path / "page.html").read_text("utf-8")).found
    english = {place: english_in(" ".join(texts)) for place, texts in said.items()}
    assert {place: words for place, words in english.items() if words} == {}
