import json
import stat
import sys
from contextlib import closing

import pytest

from koikoi_net.protocol.logfile import framed, join_log
from koikoi_net.storage.errors import DamagedHome, MatchInUse, NoSuchMatch
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_secrets import VERSION, Secrets
from koikoi_net.storage.matches import find_match
from koikoi_net.transport.routes import Port
from tests.support.matches import Table


@pytest.fixture(scope="module")
def table():
    return Table().play(until="open")


@pytest.fixture
def stored(table):
    kept = Secrets(table.masters[0], "CODE", (Port(4848),))
    with closing(MatchFile.create(Home.locate(), table.header, 0, kept)) as file:
        for frame in table.frames:
            file.append(frame)
    return file.stored


def test_a_last_frame_that_is_torn_or_ends_in_zeros_is_dropped(stored, table):
    sound, last = join_log(table.header.encoded, table.frames[:-1]), framed(table.frames[-1])
    for kept in (0, 1, 3, 4, 5, 70, len(last) - 9):
        for zeros in (0, len(last) - kept, 4096):
            stored.log_path.write_bytes(sound + last[:kept] + bytes(zeros))
            with closing(MatchFile.reopen(stored)) as file:
                file.append(table.frames[-1])
            assert stored.log_path.read_bytes() == table.log


def test_any_other_damage_is_refused_and_left_as_it_is(stored, table):
    starts = [len(join_log(table.header.encoded, table.frames[:n])) for n in (0, 4, -2, -1)]
    places = [20, *(start + offset for start in starts for offset in (0, 2, 3, 10, 80))]
    for place in places:
        damaged = bytearray(table.log)
        damaged[place] ^= 0x10
        stored.log_path.write_bytes(damaged)
        with pytest.raises(DamagedHome):
            MatchFile.reopen(stored)
        assert stored.log_path.read_bytes() == damaged


def test_damage_to_a_last_entry_that_happens_to_end_in_zero_is_refused(stored, table):
    count = max(n for n, frame in enumerate(table.frames, 1) if frame.endswith(b"\0"))
    damaged = bytearray(join_log(table.header.encoded, table.frames[:count]))
    damaged[-40] ^= 1
    stored.log_path.write_bytes(damaged)
    with pytest.raises(DamagedHome):
        MatchFile.reopen(stored)


def test_a_seat_is_held_by_one_at_a_time(stored):
    with closing(MatchFile.reopen(stored)), pytest.raises(MatchInUse):
        MatchFile.reopen(stored)
    MatchFile.reopen(stored).close()


def test_retiring_leaves_only_the_log(stored):
    with closing(MatchFile.reopen(stored)) as file:
        file.retire()
    assert list(stored.folder.iterdir()) == [stored.log_path]
    with pytest.raises(NoSuchMatch):
        MatchFile.reopen(stored)


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 1, "route": {"address": [1]}},
        {"code": "\ud800"},
        {"routes": [{"kind": "relay", "url": "http://127.0.0.1/\ud800"}]},
    ],
)
def test_a_secret_that_should_be_text_and_is_not_is_damage(stored, damage):
    fields = json.loads(stored.secrets_path.read_text())
    stored.secrets_path.write_text(json.dumps(fields | damage))
    with pytest.raises(DamagedHome, match="damaged"):
        Secrets.read(stored.secrets_path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_secrets_are_private_and_not_in_the_log(stored, table):
    home = Home.locate()
    home.identity()
    for path in (stored.secrets_path, home.path / "identity.key"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    kept = Secrets.read(stored.secrets_path)
    assert kept.master == table.masters[0]
    assert kept.master not in stored.log_path.read_bytes()
    assert "CODE" not in repr(kept)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "damaged"), ("[]", "damaged"), (f'{{"version": {VERSION + 1}}}', "newer release")],
)
def test_secrets_that_cannot_be_read_are_named(stored, text, cause):
    stored.secrets_path.write_text(text)
    with pytest.raises(DamagedHome, match=cause):
        MatchFile.reopen(stored)


def test_an_id_may_be_shortened_to_any_unique_start(stored):
    home = Home.locate()
    assert find_match(home, stored.id[:1].upper()) == [stored]
    (stored.folder / f"{stored.id[0]}{'0' * 15}.guest.koikoi").touch()
    with pytest.raises(NoSuchMatch, match="2 matches"):
        find_match(home, stored.id[:1])
