"""The manual's examples run, and its tables and links are true."""

import doctest
import re
import subprocess
import sys

import pytest
import typer

from koikoi_net import api
from koikoi_net.cli.app import build_app
from koikoi_net.formats.rule_files import parse_rules
from koikoi_net.game.rules import OPTIONS, PRESETS, STANDARD, written
from koikoi_net.game.yaku import YAKU, yaku_in_force
from tests.support.matches import ROOT, VECTORS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def block(name, language):
    (text,) = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    return text


def rederive(name):
    command = [sys.executable, "-c", block("protocol.md", "python"), VECTORS / name]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_protocols_script_rederives_each_deal():
    assert re.findall(r"import (\w+)", block("protocol.md", "python")) == [
        "hashlib",
        "sys",
        "msgpack",
    ]
    printed = [line.split()[3:] for line in rederive("valid-sdin.koikoi").stdout.splitlines()]
    rounds = api.read_match(VECTORS / "valid-sdin.koikoi")["rounds"]
    assert len(rounds) == 2
    assert printed == [cards for r in rounds for cards in (*r["hands"], r["table"], r["stock"])]


def test_the_protocols_script_notices_a_false_seed():
    assert "seat 1 opened a seed" in rederive("cheat-wrong-seed.koikoi").stderr


def test_the_api_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile("docs/python-api.md", module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)
    assert [name for name in api.__all__ if f"api.{name}" not in page("docs/python-api.md")] == []


def test_the_rules_page_has_the_engines_values():
    text = page("docs/rules.md")
    for name, value in STANDARD.options().items():
        assert "." in name or f"| `{name}` | {written(value)} |" in text
    for yaku in YAKU:
        in_force = [{y.id: y for y in yaku_in_force(r)}.get(yaku.id) for r in PRESETS.values()]
        cells = [f"{y.points}{'+' if y.extras else ''}" if y else "0" for y in in_force]
        assert re.search(rf"`{yaku.id}` \|.*\| {re.escape(' | '.join(cells))} \|\n", text), yaku.id
    assert len(OPTIONS) == 35
    assert parse_rules(block("docs/rules.md", "toml").encode()).points.hanami == 3


def test_every_command_and_flag_is_in_the_reference():
    text = page("docs/commands.md")
    for name, command in typer.main.get_command(build_app()).commands.items():
        flags = [flag for p in command.params for flag in p.opts if flag.startswith("--")]
        assert [word for word in (name, *flags) if f"`{word}" not in text] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", page(linked), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
