"""The files of a home folder, and a backup of it."""

import shutil
from contextlib import suppress
from dataclasses import asdict
from io import BytesIO
from pathlib import Path

from fuzz.target import Target
from koikoi_net.backup import sealed_file
from koikoi_net.backup.contents import Belongings, SavedLog
from koikoi_net.backup.errors import BadBackup, WrongPassphrase
from koikoi_net.backup.saving import Survey
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.rule_files import parse_rules
from koikoi_net.game.rules import STANDARD
from koikoi_net.storage.config import read_config, write_setting, write_settings
from koikoi_net.storage.errors import BadConfig, DamagedHome, NewerHome
from koikoi_net.storage.friend_file import decode_friends, encode_friends, read_friends
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.names import look_alike
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.routes import Iroh, Port, Relay
from tests.support.matches import ROOT, vector

FIXTURES = ROOT / "tests" / "fixtures"


def rules(folder: Path) -> Target:
    def run(data: bytes) -> None:
        with suppress(UnreadableFile):
            parsed = parse_rules(data)
            assert STANDARD.changed(parsed.options()) == parsed

    text = 'extends = "sdin"\nrounds = 6\nmust_match = "yes"\n[points]\ngoko = 3\n'
    return Target(run, [text.encode(), text.encode("utf-16")])


def config(folder: Path) -> Target:
    path = folder / "config.toml"

    def run(data: bytes) -> None:
        path.write_bytes(data)
        with suppress(BadConfig):
            read_config(path)
        with suppress(BadConfig):
            write_setting(path, "name", "Aki")
            assert read_config(path).name == "Aki"

    return Target(
        run,
        [
            b'name = "Ben" # me\nserver = "https://example.org"\ntoken = "t"\n',
            "ｎａｍｅ　＝　“花”　＃ 私\n".encode(),
        ],
    )


def friends(folder: Path) -> Target:
    """Each input as `friends.json`, as `known.json` and as the index, and as a peer's name."""
    home = Home(folder / "home")
    home.path.mkdir()

    def run(data: bytes) -> None:
        name = data[:64].decode(errors="ignore")
        assert look_alike(name, name + "\u200b")
        for path in (home.index_path, home.path / "known.json", home.friends_path):
            path.write_bytes(data)
            with suppress(DamagedHome):
                assert indexed_matches(home) == []
                found = read_friends(home)
                assert decode_friends(encode_friends(found), path) == found
                Friends(home).recognise("Ben", bytes(32))
            path.unlink()

    files = ("home-v2/friends.json", "home-v2/match-index.json", "home-v1/known.json")
    return Target(run, [(FIXTURES / name).read_bytes() for name in files])


def backup(folder: Path) -> Target:
    """The records inside the seal, which whoever knows the passphrase can choose."""

    def run(data: bytes) -> None:
        with suppress(BadBackup):
            SavedLog.decode(data)
        with suppress(BadBackup):
            settings = asdict(Belongings.decode(data).config)
            write_settings(folder / "config.toml", settings)
            assert asdict(read_config(folder / "config.toml")) == settings

    belongings = Survey(Home(shutil.copytree(FIXTURES / "home-v2", folder / "saved"))).belongings
    short_log = SavedLog("", 0, 0, vector("incomplete-header-only"))
    return Target(run, [belongings.encode(), short_log.encode()])


def seal(folder: Path) -> Target:
    """A backup as anybody can change it: it opens only if it is untouched."""
    records, file = [b"first", b"second"], BytesIO()
    sealed_file.write_sealed(file, sealed_file.new_head(), key := bytes(32), records)

    def run(data: bytes) -> None:
        with suppress(BadBackup, WrongPassphrase):
            assert list(sealed_file.read_sealed(BytesIO(data), key)) == records
            assert data == file.getvalue()

    return Target(run, [file.getvalue()])


def secrets(folder: Path) -> Target:
    path = folder / "match.secrets"

    def run(data: bytes) -> None:
        path.write_bytes(data)
        try:
            found = Secrets.read(path)
        except (DamagedHome, NewerHome):
            return
        found.write(path)
        assert Secrets.read(path) == found

    routes = (Port(bind="::1"), Endpoint("example.org", 1), Relay("https://example.org"), Iroh())
    Secrets(bytes(32), "code", routes, seed=bytes(32)).write(path)
    return Target(run, [file.read_bytes() for file in (path, *FIXTURES.rglob("*.secrets"))])
