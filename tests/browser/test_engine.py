"""The page's own engine agrees with the terminal's, on every vector and every primitive."""

import json
from pathlib import Path

import pytest

from koikoi_net.crypto import group, primitives
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import Identity
from tests.support import channel_vectors
from tests.support.matches import EXPECTED, VECTORS
from tests.support.play_page import in_engine, require_runtime


@pytest.fixture(scope="module")
def engine(browser, site):
    require_runtime()
    page = browser.new_page()
    page.goto(f"{site}/play")
    yield lambda code, **given: in_engine(page, code, **given)
    page.close()


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_the_verdict(engine, expected):
    report = engine(
        "from koikoi_net.formats.verdicts import verdict_json\n"
        "from koikoi_net.protocol.verify import verify_log\n"
        "result = verdict_json(verify_log(bytes.fromhex(log)))",
        log=(VECTORS / expected["file"]).read_bytes().hex(),
    )
    wanted = {key: value for key, value in expected.items() if key not in ("file", "about")}
    assert {key: report[key] for key in wanted} == wanted


def test_the_sealed_channels_vectors(engine):
    vectors = json.loads((VECTORS / "sealed-channel.json").read_bytes())
    judge = Path(channel_vectors.__file__).read_text()
    assert engine(f"{judge}\nresult = judge(vectors)", vectors=vectors) == vectors


def test_a_signature_is_made_alike_and_only_the_sound_one_is_accepted(engine):
    me, digest = Identity(bytes(range(32))), hash32("entry", 1)
    signature = me.sign("entry", 1)
    nonce, response = signature[:32], int.from_bytes(signature[32:], "little")
    order_two = bytes.fromhex("ec" + "ff" * 30 + "7f")
    signatures = [
        signature,
        nonce + (response + group.ORDER).to_bytes(32, "little"),
        group.add(nonce, order_two) + signature[32:],
        group.IDENTITY + bytes(32),
        signature[:-1],
        signature + b"\0",
    ]
    assert engine(
        "from koikoi_net.crypto.identity import Identity, is_signed\n"
        "me = Identity(bytes(range(32)))\n"
        "judged = [is_signed(me.public, bytes.fromhex(digest), bytes.fromhex(s)) for s in signed]\n"
        "result = [me.sign('entry', 1).hex(), *judged]",
        digest=digest.hex(),
        signed=[each.hex() for each in signatures],
    ) == [signature.hex(), True, False, False, False, False, False]


def test_scrypt_and_the_backups_cipher(engine):
    key = primitives.scrypt(b"code", b"salt", 2**10)
    assert engine(
        "from koikoi_net.crypto.primitives import decrypt, encrypt, scrypt\n"
        "key, nonce = scrypt(b'code', b'salt', 2**10), bytes(12)\n"
        "sealed = encrypt(key, nonce, b'', b'head')\n"
        "result = [sealed.hex(), *(repr(decrypt(key, nonce, sealed, h)) for h in (b'head', b''))]"
    ) == [primitives.encrypt(key, bytes(12), b"", b"head").hex(), "b''", "None"]
