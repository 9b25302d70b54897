import subprocess
import sys
from types import SimpleNamespace

import pytest

from koikoi_net.transport import interfaces
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.errors import BadInvite
from koikoi_net.transport.invite import ALPHABET, Invite, check_character, new_code
from koikoi_net.transport.routes import parse_address

CODE = "01AB2CD3EF4GH5J" + check_character("01AB2CD3EF4GH5J")
OTHER = "B2WYFK5CBMKD7XC" + check_character("B2WYFK5CBMKD7XC")
INVITE = Invite(CODE, Endpoint("192.0.2.7", 4848))
TEXT = str(INVITE)
SECRET, MAIL, PRINT = TEXT[:19], TEXT.removesuffix(":4848"), "0123 4567 89ab cdef " * 2


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT,
        TEXT.lower(),
        f'  "{TEXT}".\n',
        f"“{TEXT}”",
        f"<{TEXT}>",
        f'koikoi join "{TEXT}"',
        "OI" + TEXT[2:],
        "ol" + TEXT[2:],
        TEXT.replace("-", " "),
        TEXT.replace("-", "\u2011"),
        TEXT.replace("-", "").replace("@", " @ "),
        TEXT.removesuffix(":4848"),
        f'Let\'s play Koi-Koi! Run this:\r\n  koikoi join "{TEXT}"\r\n  My fingerprint is {PRINT}',
        f"Let's play Koi-Koi! Run this: koikoi join {TEXT} My fingerprint is {PRINT}",
        f"> Run this:\n> koikoi join {TEXT}\n> My fingerprint is {PRINT}",
        f"[12:30] aki@example.org: {TEXT}\n12:31",
        f"{TEXT}\nthanks",
        f"{TEXT}\n5 minutes, ok?",
        f"{TEXT} or just {SECRET}",
        f"`{TEXT}`",
        f"**{TEXT}**",
        f"_{TEXT}_",
        f"||{TEXT}||",
        f"[{TEXT}]",
        f"```sh\nkoikoi join '{TEXT}'\n```",
        f"$ koikoi join {TEXT}",
        f'PS C:\\Users\\Ben> koikoi.exe join "{TEXT}"',
        f"ben@laptop:~$ koikoi join {TEXT}",
        f"mailto:{TEXT}",
        f"mailto:{TEXT}".replace("@", "%40"),
        f"[{TEXT}](mailto:{TEXT})",
        f"[{MAIL}](mailto:{MAIL}):4848",
        f"<mailto:{MAIL}|{MAIL}>:4848",
        f"{MAIL}<mailto:{MAIL}>:4848",
        f'<a href="mailto:{TEXT}">{TEXT}</a>',
        f"&quot;{TEXT}&quot;",
        TEXT.replace("-", "\\-").replace(".", "\\."),
        "".join(chr(ord(character) + 0xFEE0) for character in TEXT),
        TEXT.replace("-", "ー").replace(".", "。"),
        TEXT.replace("-", "ｰ"),
        TEXT.replace("-", "\u00ad"),
        TEXT.replace(":", " : "),
        f"招待コードは{TEXT}です。",
        f"「{TEXT}」、よろしく！",
        f"\u202a{TEXT}\u202c",
        "\u200b".join(TEXT),
        f"{TEXT}!",
        f"{TEXT}?",
        f"{TEXT}🎴",
        f"http://{TEXT}/",
        f'koikoi join "https://{TEXT.lower()}"',
        f"http://{MAIL}/",
        f"<http://{TEXT}/|{TEXT}>",
        f"[{TEXT}](http://{TEXT}/)",
    ],
)
def test_an_invite_survives_being_pasted(pasted):
    assert Invite.parse(pasted) == INVITE


@pytest.mark.parametrize("address", ["192.0.2.7:4848", "[2001:db8::1]:48", "https://a.example/k"])
@pytest.mark.parametrize("form", ['koikoi join "{}"', "{}", "{}\nMy fingerprint is", "{} ok?"])
def test_a_line_break_anywhere_never_changes_what_is_dialled(address, form):
    text = f"{SECRET}@{address}"
    for place in range(len(text) + 1):
        try:
            found = Invite.parse(form.format(f"{text[:place]}\r\n  {text[place:]}"))
        except BadInvite:
            # Without quotes, it may not show whether the next line is more of the address.
            assert place > len(SECRET) and '"' not in form, place
            assert "//" in address or form.endswith("ok?"), place
        else:
            assert str(found) == text, place


@pytest.mark.parametrize(
    "pasted",
    [
        SECRET, CODE.lower(), " ".join(CODE), f"koikoi join '{SECRET}'", f"コードは{SECRET}です",
        f"the code is {SECRET}.", SECRET.replace("-", " "), f"my code: {CODE}, see you",
    ],
)  # fmt: skip
def test_the_code_alone(pasted):
    assert Invite.parse(pasted) == Invite(CODE)


@pytest.mark.parametrize(
    "pasted",
    [
        f"{TEXT} {Invite(OTHER, INVITE.address)}",
        f"{TEXT}\n{SECRET}@192.0.2.8:4848",
        f"{TEXT} or {Invite(OTHER)}",
        f"[{TEXT}](mailto:{SECRET}@other.example)",
    ],
)
def test_two_different_invites_are_refused(pasted):
    with pytest.raises(BadInvite, match="two different"):
        Invite.parse(pasted)


@pytest.mark.parametrize(
    "pasted", ["", "hello", "aki@example.org", "see you at eight tonight, ok?"]
)
def test_text_with_no_invite(pasted):
    with pytest.raises(BadInvite, match="no invite"):
        Invite.parse(pasted)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("[2001:DB8::1]:5", "[2001:db8::1]:5"),
        ("2001:db8::1", "[2001:db8::1]:4848"),
        ("Laptop.local:80", "laptop.local:80"),
        ("HTTPS://Example.org/Koi/", "https://example.org/Koi"),
        ("http://[::1]:8048", "http://[::1]:8048"),
    ],
)
def test_addresses(typed, address):
    assert str(Invite.parse(f"{CODE}@{typed}").address) == address


@pytest.mark.parametrize(
    "address",
    [
        "", "0.0.0.0:1", "[::]:1", "host:0", "host:65536", "host:port", "a b:1", "192.0.2.777:1",
        "$(reboot):1", "ftp://host", "https://", "https://user:secret@host", "https://host/?a=b",
        "https://host/`id`", "https://host:0", "https://[::1", "x" * 64 + ".org:1",
        f"host:1{CODE}@host:1",
    ],
)  # fmt: skip
def test_an_address_that_cannot_be_right_is_caught_and_no_secret_is_repeated(address):
    with pytest.raises(BadInvite) as raised:
        Invite.parse(f"{CODE}@{address}")
    assert CODE not in str(raised.value)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "dialled"),
    [
        ("http://example.org.:", "http://example.org"),
        ("https://example.org./", "https://example.org"),
        ("https://example.org/koi./", "https://example.org/koi"),
        ("https://example.org.:8443/v1.0.", "https://example.org.:8443/v1.0"),
    ],
)
def test_a_host_and_its_guest_dial_the_same_relay(typed, dialled):
    invite = Invite(CODE, parse_address(typed))
    assert invite.address == Invite.parse(str(invite)).address
    assert str(invite.address) == dialled


@pytest.mark.parametrize("address", ["[2001:db8::1]:48", "https://a.example/k", "laptop:5"])
def test_an_invite_that_a_chat_has_made_a_web_link_of(address):
    assert str(Invite.parse(f"http://{SECRET}@{address}/")) == f"{SECRET}@{address}"


@pytest.mark.parametrize(
    "form",
    ["{}\nMy fingerprint is {}", "{} 指纹：{}。", "{} {}", "> {}\n> is {}\n12:30", "{1}\n{0}"],
)
def test_a_fingerprint_in_the_message_is_kept(form):
    for spelt in (PRINT, PRINT.upper(), PRINT.replace("cdef ", "cdef\r\n  ", 1)):
        assert Invite.parse(form.format(TEXT, spelt)).fingerprint == PRINT.replace(" ", "")
    assert Invite.parse(form.format(TEXT, "")).fingerprint is None


def test_two_different_fingerprints_are_refused():
    with pytest.raises(BadInvite, match="two different fingerprints"):
        Invite.parse(f"{TEXT}\nMine is {PRINT}\nAnd mine is {PRINT.replace('0', '1')}")


def test_any_one_wrong_character_and_any_swap_is_caught():
    for code in (CODE, new_code()):
        assert Invite.parse(f"{code}@host").code == code
        wrong = {code[:i] + c + code[i + 1 :] for i in range(16) for c in ALPHABET + "U!"}
        wrong |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(15)}
        for typo in (wrong | {code[1:], code + "0"}) - {code}:
            with pytest.raises(BadInvite):
                Invite.parse(f"{typo}@host")


def test_the_likeliest_interface_comes_first(monkeypatch):
    found = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "tailscale0": ["100.64.0.9"],
        "wlan0": [("fe80::1", 0, 3), ("2001:db8::5", 0, 0), "192.168.1.5"],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in found.items()
    ]
    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", lambda: adapters)
    order = [interface.address for interface in interfaces.usable_interfaces({4, 6})]
    assert order == ["192.168.1.5", "2001:db8::5", "100.64.0.9", "172.17.0.1"]
    del adapters[1:]
    assert interfaces.usable_interfaces({4})[0].address == "127.0.0.1"


def test_invites_and_routes_are_values_that_a_browser_can_import():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['trio', 'ifaddr', 'socket', 'ssl']));"
        "from koikoi_net.transport import invite, routes, urls"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
