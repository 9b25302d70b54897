"""From a bare channel to a link with someone who has proved the code and their own key.

Each side is a generator, which is sent the other's messages and returns who they are.
"""

import hmac

from koikoi_net.crypto.group import is_valid_point
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import SIGNATURE_SIZE, Identity, is_signed
from koikoi_net.link.errors import Broken, Why, WrongCode, WrongVersion
from koikoi_net.link.framing import Handshake, Link
from koikoi_net.link.messages import Capability, Message, fields_of
from koikoi_net.link.people import Person
from koikoi_net.protocol.codec import binary, pack, typed
from koikoi_net.protocol.header import GUEST, HOST, decode_name

VERSIONS = [1]


def hello(nonce: bytes, capabilities: set[Capability]) -> Message:
    return ["koikoi", VERSIONS, nonce, sorted(map(str, capabilities))]


def greet_guest(link: Link, ours: Message, name: str, me: Identity) -> Handshake:
    theirs = yield
    link.send(*ours)
    link.shared = _shared(theirs, ours)
    link.transcript = hash32("link", link.binding, pack(theirs), pack(ours))
    try:
        _check_proof(link, GUEST, (yield))
    except WrongCode:
        link.send("wrong-code")
        raise
    link.send("proof", link.place.proof(HOST, link.transcript))
    introduce(link, HOST, name, me)
    return _identified(link, GUEST, (yield))


def greet_host(link: Link, ours: Message) -> Handshake:
    """The guest has yet to `introduce` itself, so that it can avoid the host's own key."""
    link.send(*ours)
    theirs = yield
    link.shared = _shared(theirs, ours)
    link.transcript = hash32("link", link.binding, pack(ours), pack(theirs))
    link.send("proof", link.place.proof(GUEST, link.transcript))
    _check_proof(link, HOST, (yield))
    return _identified(link, HOST, (yield))


def introduce(link: Link, role: int, name: str, me: Identity) -> None:
    signature = me.sign("link-identity", role, link.transcript, name.encode(), me.public)
    link.send("identity", name, me.public, signature)


def _shared(theirs: Message, ours: Message) -> frozenset[Capability]:
    """Check the other side's greeting, and return the capabilities that both name."""
    (offered,) = fields_of(theirs, "koikoi", 1)
    versions = [typed(version, int, "version") for version in typed(offered, list, "versions")]
    if not set(versions) & set(VERSIONS):
        raise WrongVersion(Why.OTHER_VERSION, theirs=versions[:4], ours=VERSIONS)
    binary(fields_of(theirs, "koikoi", 2)[1], 32, "nonce")
    # Any extra field is allowed here, so one that is not a list names nothing.
    named = theirs[3] if len(theirs) > 3 and isinstance(theirs[3], list) else []
    return frozenset(Capability(name) for name in ours[3] if name in named)


def _check_proof(link: Link, role: int, message: Message) -> None:
    if message[0] == "wrong-code":
        raise WrongCode(Why.OTHER_CODE)
    proof = typed(fields_of(message, "proof", 1)[0], bytes, "proof")
    if not hmac.compare_digest(proof, link.place.proof(role, link.transcript)):
        raise WrongCode(Why.UNPROVED_CODE)


def _identified(link: Link, role: int, message: Message) -> Person:
    name, key, signature = fields_of(message, "identity", 3)
    person = Person(decode_name(name), binary(key, 32, "key"))
    signed = hash32("link-identity", role, link.transcript, person.name.encode(), person.key)
    binary(signature, SIGNATURE_SIZE, "signature")
    if not (is_valid_point(person.key) and is_signed(person.key, signed, signature)):
        raise Broken(Why.UNPROVED_KEY)
    return person
