"""The invite: `CODE@host:port`, `CODE@https://relay`, the code alone, or a link to the page.

It is found in whatever was pasted. Where an address could end in two places, none is guessed.
"""

import re
import secrets
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl, quote

from koikoi_net.language import _, ngettext
from koikoi_net.safe_text import is_name
from koikoi_net.transport.addresses import DEFAULT_PORT, Endpoint
from koikoi_net.transport.errors import BadAddress, BadInvite, LinkCutShort, NoInvite
from koikoi_net.transport.routes import Address, Relay, parse_address
from koikoi_net.transport.urls import as_typed, parse_relay, parse_url

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base32
CODE_LENGTH = 16  # 75 random bits and a check character
MAX_PASTE = 8192
# A static host serves a file only under its whole name.
COPY_PAGE = "play.html"

_LOOK_ALIKES = str.maketrans("OIL", "011")
# A chat program takes `CODE@host` for a mail address, and writes it twice as a link.
_MAIL_LINKS = (
    re.compile(r"\[([^\[\]\s]+)\]\(mailto:\1\)"),
    re.compile(r"<mailto:([^|<>\s]+)\|\1>"),
    re.compile(r"(?<![\w-])([\w-]+@[^<\s]{1,300}) ?<mailto:\1>", re.ASCII),
)
# Or for a web address with a user's name.
_WEB_LINK = re.compile(r"https?://((?:\w{4}-?){4}@[\w.:%\[\]-]+)(?:/(?![\w/]))?", re.ASCII)
# With the indent or the quotation marks of the next line.
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*[\r\n][\s>]*")

_ALONE = r"(?<![A-Za-z0-9/]){}(?![A-Za-z0-9])"
_SPREAD = r"(?:[A-Za-z0-9][\s-]*){15}[A-Za-z0-9]"
_BEFORE_AT = re.compile(_ALONE.format(f"({_SPREAD})") + r"\s*@\s*")
_GROUPED = re.compile(
    _ALONE.format(r"(?<![A-Za-z0-9]-)[A-Za-z0-9]{4}(?:-\n?[A-Za-z0-9]{4}){3}(?!-)")
)
_UNBROKEN = re.compile(_ALONE.format("[A-Z0-9]{16}"))
_COMMAND = re.compile(r"^.*\bkoikoi\s+join\b", re.DOTALL)

# Sought in text that has lost its line breaks: its last field shows where a link ends.
# An exported copy has a file for each language.
_PAGE = r"(https?://(?:(?!https?://)[^\s#?])*?)/play(?:\.[a-z]{2}(?:-[a-z]+)?)?(?:\.html|/)?"
_LINK = re.compile(
    _PAGE + r"(?:\?[^\s#]*)?#([^\s#]*?)\binvite=(\w{16})([0-9a-f]{32})", re.IGNORECASE | re.ASCII
)
# Eight groups, of which the first is not a port.
_FINGERPRINT = re.compile(r"(?ai)\b(?<![0-9\]]:)(?:[0-9a-f]{4}\s+){7}[0-9a-f]{4}\b")

# Letters beyond ASCII belong to an address only inside a host's name.
_PIECE = r"(?:[A-Za-z0-9_.:/%~+=&?#@\[-]|\](?!\()|[^\x00-\x7f\W](?=[\w-]{0,63}\.[a-z]))++"
_ADDRESS = re.compile(rf"(?:{_PIECE}(?: ?: ?[0-9]+\b)?)?")
_NEXT_LINE = re.compile(rf"\n({_PIECE})")
_QUOTED = re.compile(rf"(?:\n?{_PIECE})++(?=[\"'`”’»」>])")
_QUOTES = tuple("\"'`“‘„«「<")
_CLOSING = " \n\"'`”’“»」>)]*_.,!。、"
# A quotation mark, a port that cannot be cut short, a whole code, or a whole link.
_ENDS_WELL = re.compile(r"""(["']|:4848|:\d{5}|\A(\w{4}-?){4}|=\w{48})\s*\Z""", re.ASCII)
_MESSAGE = re.compile(r'\S\s*\n.*koikoi join "')


@dataclass(frozen=True)
class Invite:
    code: str = field(repr=False)
    address: Address | None = None
    fingerprint: str | None = field(default=None, compare=False)  # the host's, in hex
    # A link's guest waits for an absent host. Its name and rules are only the link's word.
    is_link: bool = field(default=False, compare=False)
    name: str | None = field(default=None, compare=False)
    rules: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    # The folder of the exported copy that the link opens, in place of the relay's own page.
    copy: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        code = "-".join(self.code[start : start + 4] for start in range(0, CODE_LENGTH, 4))
        return f"{code}@{self.address}" if self.address else code

    @property
    def link(self) -> str:
        """To the page. Release 1.1 must find no invite in it, nor in the name."""
        assert isinstance(self.address, Relay) and self.fingerprint
        fields = [f"{option}={value}" for option, value in self.rules]
        if self.name and "@" not in self.name:
            fields.insert(0, "from=" + _escaped(self.name))
        if self.copy:
            fields.append("relay=" + _escaped(self.address.url))
        fields.append(f"invite={self.code}{self.fingerprint}")
        page = f"{self.copy}/{COPY_PAGE}" if self.copy else f"{self.address}/play"
        return f"{page}#{'&'.join(fields)}"

    @classmethod
    def parse(cls, pasted: str) -> "Invite":
        """The one invite in whatever was pasted. A `BadInvite` never repeats the code."""
        text = _tidied(pasted)
        try:
            found = [*_links(text), *_written(text)] or _guessed(text)
        except BadAddress as error:
            raise BadInvite(str(error)) from None
        found = [replace(invite, code=_checked(invite.code)) for invite in found]
        addressed = [invite for invite in found if invite.address]
        if len({invite.code for invite in found}) > 1 or len(set(addressed)) > 1:
            raise BadInvite(_("there are two different invites in that text"))
        fingerprints = {_bare(spaced).lower() for spaced in _FINGERPRINT.findall(text)}
        fingerprints |= {invite.fingerprint for invite in found if invite.fingerprint}
        if len(fingerprints) > 1:
            raise BadInvite(_("there are two different fingerprints in that text"))
        return replace((addressed or found)[0], fingerprint=next(iter(fingerprints), None))


def may_go_on(pasted: str) -> bool:
    """Whether another line could be more of the invite, or the fingerprint that ends a message."""
    if _MESSAGE.search(pasted) and "invite=" not in pasted:
        return not _FINGERPRINT.search(pasted)
    return not _ENDS_WELL.search(pasted)


def new_code() -> str:
    body = "".join(secrets.choice(ALPHABET) for place in range(CODE_LENGTH - 1))
    return body + check_character(body)


def check_character(body: str) -> str:
    """A checksum over GF(32), which catches any one wrong character and any two that swap."""
    check = 0
    for character in body:
        check = (check ^ ALPHABET.index(character)) << 1
        if check & 0b100000:
            check ^= 0b100101
    return ALPHABET[check]


def _escaped(text: str) -> str:
    return quote(text, safe="").replace("-", "%2D")


def _checked(typed: str) -> str:
    code = typed.upper().translate(_LOOK_ALIKES)
    if len(code) != CODE_LENGTH:
        message = ngettext(
            "the invite's code has {count} character, not 16",
            "the invite's code has {count} characters, not 16",
            len(code),
        )
        raise BadInvite(message.format(count=len(code)))
    if not set(code) <= set(ALPHABET) or check_character(code[:-1]) != code[-1]:
        raise BadInvite(_("the invite's code has a wrong character in it"))
    return code


def _tidied(pasted: str) -> str:
    if len(pasted) > MAX_PASTE:
        raise BadInvite(_("that text is too long to be an invite"))
    text = _LINE_BREAK.sub("\n", as_typed(pasted).replace("%40", "@"))
    text = re.sub("(?<=[0-9])。(?=[0-9])", ".", text)
    text = re.sub("&(quot|#39);", '"', text).replace("&amp;", "&")
    text = _WEB_LINK.sub(r"\1", text)
    for link in _MAIL_LINKS:
        text = link.sub(r"\1", text)
    return text


def _links(text: str) -> list[Invite]:
    found = []
    for base, hints, code, fingerprint in _LINK.findall(text.replace("\n", "")):
        rules = dict(parse_qsl(hints))
        name, relay = rules.pop("from", None), rules.pop("relay", None)
        address, copy = (parse_relay(relay), str(parse_url(base))) if relay else (base, None)
        link = Invite(code, parse_address(address), fingerprint.lower(), is_link=True, copy=copy)
        found.append(replace(link, name=name if is_name(name) else None, rules=(*rules.items(),)))
    return found


def _written(text: str) -> list[Invite]:
    """Those written as a host writes them. The codes are not yet checked."""
    found = []
    for code in _BEFORE_AT.finditer(text):
        if not _is_prose(code[1]):
            quoted = text[: code.start()].endswith(_QUOTES)
            found.append(Invite(_bare(code[1]), _address(text[code.end() :], quoted)))
    alone = (code for code in _GROUPED.finditer(text) if text[code.end() :].lstrip()[:1] != "@")
    return found + [Invite(_bare(code[0])) for code in alone if not (found and _is_prose(code[0]))]


def _guessed(text: str) -> list[Invite]:
    """With no other sign of an invite: a code with no dashes, or else the whole text."""
    if re.search(_PAGE + r"(?![\w/-]|\.\w)", text, re.IGNORECASE | re.ASCII):
        raise LinkCutShort(_("the link has been cut short"))
    if "@" not in text and (unbroken := _UNBROKEN.findall(text)):
        return list(map(Invite, unbroken))
    code, at, rest = _COMMAND.sub("", text).partition("@")
    code = _bare(re.sub(r"^[\W_]+", "", code.rstrip(_CLOSING)))
    if not re.fullmatch("[!-~]{12,20}", code):
        raise NoInvite(_("there is no invite in that text"))
    return [Invite(code, _address(rest.lstrip(), quoted=False) if at else None)]


def _bare(code: str) -> str:
    return re.sub(r"[\s-]", "", code)


def _is_prose(code: str) -> bool:
    """Words such as "address after the @" have 16 letters too, but not in fours."""
    lengths = [len(group) for group in re.split("[ -]+", code.replace("\n", ""))]
    return any(length % 4 for length in lengths) and set(lengths) != {1}


def _address(text: str, quoted: bool) -> Address:
    """The one that `text` begins with."""
    if quoted and (whole := _QUOTED.match(text)):
        _refuse_more(text[whole.end() + 1 :], "[A-Za-z0-9]")
        return _parsed(whole[0].replace("\n", ""))
    first = _ADDRESS.match(text)
    assert first
    rest = text[first.end() :]
    _refuse_more(rest, r"[`$\\({][A-Za-z0-9(]")
    if (following := _NEXT_LINE.match(rest)) and (joined := _joined(first[0], following)):
        return joined
    address = _parsed(first[0])
    if isinstance(address, Endpoint) and not _has_port(first[0]) and address.host[-1].isalpha():
        _refuse_more(rest, r" *\w")
    return address


def _joined(first: str, following: re.Match[str]) -> Address | None:
    """The address, if the next line holds the rest of it. None if it is about other things."""
    whole, alone = first + following[1], not re.match(r" *\w", following.string[following.end() :])
    try:
        joined = _parsed(whole)
    except (BadAddress, BadInvite):
        return None
    if isinstance(joined, Endpoint) and _has_port(whole):  # as a host always writes it
        if alone or not _has_port(first):
            return joined
        if first.endswith(f":{DEFAULT_PORT}"):
            return None
    elif isinstance(joined, Relay) and "https://".startswith(first.replace("http:", "https:")):
        return joined
    elif following[1][0].isupper() and not alone:  # a new sentence
        return None
    raise _unclear()


def _unclear() -> BadInvite:
    return BadInvite(_("it is not clear where the invite's address ends"))


def _refuse_more(rest: str, pattern: str) -> None:
    if re.match(pattern, rest):
        raise _unclear()


def _parsed(text: str) -> Address:
    text = text.rstrip(".?_~" if "[" in text else ".?_~]")
    try:
        return parse_address(text)
    except BadAddress:
        if re.search(r"@|(\w{4}-?){4}", text):  # an invite pasted twice: its code is not quoted
            raise _unclear() from None
        raise


def _has_port(text: str) -> bool:
    return re.search(r": ?[0-9]+[.?_~\]]*$", text) is not None
