"""The invite as a link to the page."""

from dataclasses import astuple, replace
from urllib.parse import urlsplit

import pytest

from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.link_rules import rules_from_link, rules_in_link
from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.transport.errors import BadInvite, LinkCutShort
from koikoi_net.transport.invite import Invite, check_character
from koikoi_net.transport.routes import Relay

CODE = "01AB2CD3EF4GH5J" + check_character("01AB2CD3EF4GH5J")
FINGERPRINT = "0123456789abcdef" * 2
RULES = (("rules", "nintendo"), ("rounds", "12"))
INVITE = Invite(CODE, Relay("https://example.org/koi"), FINGERPRINT, True, "Aki", RULES)
LINK = INVITE.link
NAMES = ["秋 子", "a&invite=b#c", "%41+", "ABCD-EFGH-JKMN-PQRS", "ABCD EFGH JKMN PQRS", "https://a"]


def test_the_link_is_as_protocol_md_shows_it():
    fragment = f"from=Aki&rules=nintendo&rounds=12&invite={CODE}{FINGERPRINT}"
    assert urlsplit(LINK) == ("https", "example.org", "/koi/play", "", fragment)


@pytest.mark.parametrize(
    "pasted",
    [
        LINK, f"<{LINK}>", f"来て：{LINK}です。", f"[play]({LINK}).", f"[{LINK}]({LINK})",
        f'koikoi join "{LINK}"', f"See https://docs.example.org/uv/\n{LINK}\nbeef for dinner?",
        LINK.replace("&", "&amp;"), LINK.replace("#", "/?utm_source=chat#"),
        LINK.replace(FINGERPRINT, FINGERPRINT.upper()), f'{LINK}\nkoikoi join "{INVITE}"',
        f"{INVITE}\n\n{LINK}" + "\nMy fingerprint is" + " 0123 4567 89ab cdef" * 2,
    ],
)  # fmt: skip
def test_a_link_survives_being_pasted(pasted):
    assert astuple(Invite.parse(pasted)) == astuple(INVITE)


def test_a_line_break_anywhere_changes_nothing():
    for place in range(len(LINK)):
        assert astuple(Invite.parse(f"{LINK[:place]}\r\n> {LINK[place:]}")) == astuple(INVITE)


@pytest.mark.parametrize("after", ["", "…", "\nMy fingerprint is"])
def test_a_cut_anywhere_after_the_page_is_named(after):
    for place in range(LINK.index("#"), len(LINK)):
        with pytest.raises(LinkCutShort):
            Invite.parse(LINK[:place] + after)


def test_a_wrong_character_in_the_code_is_caught():
    with pytest.raises(BadInvite, match="wrong character"):
        Invite.parse(LINK.replace("=01AB", "=01AC"))


@pytest.mark.parametrize("name", NAMES)
def test_any_name_comes_through(name):
    assert Invite.parse(replace(INVITE, name=name).link).name == name


@pytest.mark.parametrize("name", ["", "%1B[2J", "x" * 33])
def test_what_cannot_be_a_name_is_dropped(name):
    assert Invite.parse(LINK.replace("Aki", name)).name is None


def test_a_relay_may_be_called_play():
    assert not Invite.parse(f"{CODE}@https://example.org/play").is_link


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), STANDARD.changed({"rounds": 3, "points.goko": 0, "fog_out": True})]
)
def test_the_rules_come_through(rules):
    link = replace(INVITE, rules=rules_in_link(rules)).link
    assert rules_from_link(Invite.parse(link).rules) == rules


@pytest.mark.parametrize("fields", [(), (("rules", "newer"),), (*RULES, ("newer", "true"))])
def test_rules_that_are_not_known_are_not_guessed(fields):
    assert rules_from_link(fields) is None


def test_no_error_repeats_a_links_code():
    assert CODE not in Failure(f"there is no file {LINK}", "", Exit.USAGE).message
