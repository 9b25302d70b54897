"""What a player pastes or sets to say where somebody is."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

from fuzz.target import Target, never
from koikoi_net.formats.link_rules import rules_from_link, rules_in_link
from koikoi_net.game.rules import STANDARD
from koikoi_net.safe_text import is_name
from koikoi_net.transport.errors import BadAddress, BadInvite, BadSurroundings
from koikoi_net.transport.invite import Invite, check_character
from koikoi_net.transport.proxies import proxy_for
from koikoi_net.transport.routes import parse_address
from koikoi_net.transport.urls import is_url, parse_public_relays, parse_url

CODE = "0123456789ABCDE" + check_character("0123456789ABCDE")


def invite(folder: Path) -> Target:
    def run(data: bytes) -> None:
        text = data.decode(errors="surrogateescape")
        for pasted in (text, f"{CODE}@{text}"):
            try:
                parsed = Invite.parse(pasted)
            except BadInvite as error:
                assert CODE not in str(error).replace("-", "") or CODE in text.replace("-", "")
                continue
            assert Invite.parse(str(parsed)) == parsed
            assert str(parsed).isprintable()
            assert not set(str(parsed)) & set("\"'`$\\! ")
            assert re.fullmatch("([0-9a-f]{32})?", parsed.fingerprint or "")
            if parsed.is_link:
                assert parsed.name is None or is_name(parsed.name)
                rules = rules_from_link(parsed.rules)
                again = Invite.parse(replace(parsed, rules=rules_in_link(rules or STANDARD)).link)
                assert (again, again.fingerprint) == (parsed, parsed.fingerprint)
                assert rules_from_link(again.rules) == (rules or STANDARD)

    addresses = ["192.0.2.7:4848", "[fe80::1%eth0]:1", "https://例え.example:8443/koi", "host"]
    invites = [str(Invite(CODE, parse_address(address))) for address in addresses]
    rules = rules_in_link(STANDARD.changed({"points.goko": 20}))
    invites.append(Invite(CODE, parse_address(addresses[2]), "0f" * 16, True, "秋 子", rules).link)
    invites.append(f"http://{invites[0]}/ is {'0f0f ' * 8}")
    wrappings = ['koikoi join "{}".', "> 来て：{}。\n> またね", "[{0}](mailto:{0})", "`{}`\n48"]
    wrapped = [wrapping.format(text) for wrapping in wrappings for text in (*invites, Invite(CODE))]
    return Target(run, [text.encode() for text in (*addresses, *wrapped)])


def url(folder: Path) -> Target:
    """As a link and as the `public_relays` setting. What is stored must read back the same."""

    def run(data: bytes) -> None:
        text = data.decode(errors="surrogateescape")
        with suppress(BadAddress):
            parsed = parse_url(text)
            assert is_url(text)
            assert str(parsed).isprintable()
            with never(BadAddress):
                assert parse_url(str(parsed)) == parsed
        with suppress(BadAddress):
            relays = parse_public_relays(text)
            with never(BadAddress):
                assert not relays or parse_public_relays(",".join(relays)) == relays

    links = ["<https://example.org:443/m/3e37d9f4/?a#b>", "[x](http://[::1]:8048/koi)。", "ｏｆｆ"]
    return Target(
        run, [text.encode() for text in (*links, "https://a.example、http://例え.example")]
    )


def proxy(folder: Path) -> Target:
    """One line for the proxy's variable, and one for the exceptions."""

    def run(data: bytes) -> None:
        setting, _, exceptions = os.fsdecode(data.replace(b"\0", b"")).partition("\n")
        with patch.dict(os.environ, ALL_PROXY=setting, NO_PROXY=exceptions):
            for server in ("https://example.org", "http://[::1]:8048", "http://192.0.2.7"):
                with suppress(BadSurroundings):
                    if found := proxy_for(server):
                        assert urlsplit(found.url).port == found.endpoint.port
                        assert "@" not in repr(found)

    return Target(
        run, [b"socks5://me:p%40@c\n*.example.org,192.0.2.0/24", b"[::1]:3128\n[::1] .org"]
    )
