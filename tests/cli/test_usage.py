"""Flags, settings, and what start-up loads."""

import json
import subprocess
import sys

import pytest

from koikoi_net.storage.home import Home
from koikoi_net.transport.invite import Invite, new_code
from tests.support.commands import assert_fails
from tests.support.matches import GENERATED_RECORDS

INVITE = str(Invite(new_code(), "127.0.0.1:1"))
TYPO = ("1" if INVITE[0] == "0" else "0") + INVITE[1:]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hots"], "no such command"),
        (["host", "--prot", "1"], "--prot"),
        (["host", "--port", "70000"], "--port must be a whole number from 0 to 65535"),
        (["host", "--port"], "--port lacks its value"),
        (["host", "--timeout", "soon"], "--timeout must be a number"),
        (["--verison"], "no such option: --verison"),
        (["score"], "FILE... is missing"),
        (["verify"], "you have played no match yet"),
        (["host", "--rounds", "0"], "rounds must be a whole number from 1 to 120"),
        (["host", "--rules", "house"], "unknown preset"),
        (["host", "--set", "stake"], "OPTION=VALUE"),
        (["host", "--set", "steak=1"], "the nearest is stake"),
        (["host", "--plain", "--json"], "cannot be used together"),
        (["host", "--relay", "example.org"], "begins with https://"),
        (["host", "--advertise", "0.0.0.0"], "not an address that can be dialled"),
        (["host", "--name", "x" * 33], "1 to 32 characters"),
        (["host", "--name", "a\x1b[2J"], "U+001B"),
        (["host", "--timeout", "nan"], "above 0"),
        (["practice", "--level", "hard"], "--level cannot be 'hard'"),
        (["join", TYPO], "wrong character"),
        (["join", INVITE.partition("@")[0]], "no @"),
        (["join", INVITE, "--json"], "--json cannot ask"),
        (["resume", "abc"], "no match here"),
        (["resume", INVITE], "no match here"),
        (["resume", "--address", INVITE], "not a host name"),
        (["matches", INVITE], "unexpected extra argument"),
        (["config", "nmae", "Aki"], "the nearest is name"),
        (["config", "server", "example.org"], "must be a URL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_usage(koikoi, arguments, cause):
    result = koikoi(*arguments)
    assert_fails(result, 2, cause)
    assert INVITE[5:19] not in result[1] + result[2]


def test_typer_still_says_which_flag_was_meant(koikoi):
    """With the rows above, this reads each field that `misuse` takes from its private errors."""
    assert_fails(koikoi("host", "--prot", "1"), 2, "no such option: --prot", "did you mean")


def test_the_bare_command_says_how_to_begin(koikoi):
    code, out, _ = koikoi()
    assert code == 0
    assert all(f"koikoi {command}" in out for command in ("practice", "host", "join"))


def test_help_is_also_a_word(koikoi):
    assert koikoi("help", "host") == koikoi("host", "--help")


def test_rule_flags_add_up(koikoi):
    settings = [
        "--set",
        " Must_Match = ON",
        "--set",
        "ｃｏｍｅｂａｃｋ＝ｎｏ",
        "--set",
        "lucky_hands=Off",
    ]
    rules = json.loads(koikoi("rules", "SDIN", *settings, "--rounds", "３", "--json")[1])
    wanted = {"must_match": True, "comeback": False, "lucky_hands": "off", "points.goko": 15}
    assert rules.items() >= {**wanted, "rounds": 3}.items()
    assert "The yaku Flower Viewing is not played." in koikoi("rules", "sdin")[1]
    assert "  Flower Viewing" not in koikoi("rules", "sdin")[1]


def test_the_deck_is_listed(koikoi):
    out = koikoi("cards")[1]
    assert all(text in out for text in ("1-1 crane (bright)", "12-4 chaff", "Moon Viewing"))


def test_settings_are_kept_and_the_token_is_never_shown(koikoi):
    before = json.loads(koikoi("whoami", "--json")[1])
    shown = [koikoi("config", *words)[1] for words in (["name", "花子"], ["token", "hunter2"], [])]
    assert "hunter2" not in "".join(shown)
    assert Home.locate().config().token == "hunter2"
    assert json.loads(koikoi("whoami", "--json")[1]) == {**before, "name": "花子"}
    koikoi("config", "name", "--unset")
    assert Home.locate().config().name is None


@pytest.mark.parametrize("name", ["config.toml", "identity.key"])
def test_a_damaged_home_is_named_and_left_alone(koikoi, name):
    koikoi("whoami")
    (damaged := Home.locate().path / name).write_text("name = ")
    assert_fails(koikoi("whoami"), 5, str(damaged))
    assert damaged.read_text() == "name = "


def test_a_home_that_cannot_be_made(koikoi):
    Home.locate().path.touch()
    assert_fails(koikoi("whoami"), 1, "cannot write")


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["score", GENERATED_RECORDS]])
def test_light_commands_load_neither_textual_nor_the_server(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "koikoi_net", *arguments]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in trace.splitlines()}
    assert "typer" in loaded
    heavy = {"textual", "starlette", "uvicorn", "sqlalchemy", "alembic", "jinja2", "trio", "httpx2"}
    assert loaded & heavy == set()
