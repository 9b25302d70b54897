"""The page's own engine agrees with the terminal's, on every vector and every primitive."""

import io
import json
from pathlib import Path

import pytest

from koikoi_net.backup.restoring import Backup
from koikoi_net.backup.sealed_file import key_for, read_head
from koikoi_net.crypto import group, primitives
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import Identity
from koikoi_net.storage.home import Home
from tests.support import channel_vectors
from tests.support.homes import files_of
from tests.support.matches import EXPECTED, ROOT, VECTORS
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


_RESTORE_AND_SAVE = """
import io, pathlib
from koikoi_net.backup.restoring import Backup
from koikoi_net.backup.saving import Survey
from koikoi_net.backup.sealed_file import key_for, new_head, read_head
from koikoi_net.storage.home import Home

home, file = Home(pathlib.Path("/tmp/restored")), io.BytesIO(bytes.fromhex(backup))
Backup(file, key_for(words, read_head(file)), with_token=False).restore(home)
Survey(home).write(file := io.BytesIO(), head := new_head(), key_for(words, head))
result = file.getvalue().hex()
"""


def test_a_backup_goes_through_the_engine_and_comes_back_but_for_its_token(engine, tmp_path):
    def contents(data):
        saved = Backup(file := io.BytesIO(data), key_for(words, read_head(file)))
        saved.restore(home := Home(tmp_path / str(len(data))))
        return saved.belongings, files_of(home.matches_folder)

    words, released = "moon viewing 月見", (ROOT / "tests/fixtures/home-v2.backup").read_bytes()
    returned = bytes.fromhex(engine(_RESTORE_AND_SAVE, backup=released.hex(), words=words))
    (before, logs), (after, logs_after) = contents(released), contents(returned)
    assert (after.identity.secret, after.friends) == (before.identity.secret, before.friends)
    assert (after.config, after.rules_file) == (before.without_token().config, before.rules_file)
    assert before.config.token and len(logs) == 2 and logs_after == logs
