"""The home folder: identity keys, settings, friends and matches.

Every command looks here for its language, so what is slow to load is imported where it is used.
"""

import os
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import decode_text
from koikoi_net.language import _
from koikoi_net.storage.config import Config, read_config
from koikoi_net.storage.durable import locked_folder, write_file
from koikoi_net.storage.errors import DamagedKey

if TYPE_CHECKING:
    from koikoi_net.crypto.identity import Identity

# For someone who was never asked, because there was no terminal.
DEFAULT_NAME = "Player"

# A guest that meets its own key, as in two terminals with one home, uses the second.
KEY_FILES = ("identity.key", "identity-2.key")
# Those, and any that a restore has put aside, which their unfinished matches still need.
KEY_NAME = re.compile(r"identity(-2|-[0-9a-f]{32})?\.key")

DRILLS_FILE = "drills.json"
LESSON_FILE = "lesson-seen"


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def locate(cls) -> "Home":
        if chosen := os.environ.get("KOIKOI_HOME"):
            return cls(Path(os.path.expanduser(chosen)).absolute())
        from platformdirs import user_data_path

        return cls(user_data_path("koikoi", appauthor=False).absolute())

    @property
    def matches_folder(self) -> Path:
        return self.path / "matches"

    @property
    def config_path(self) -> Path:
        return self.path / "config.toml"

    @property
    def friends_path(self) -> Path:
        return self.path / "friends.json"

    @property
    def index_path(self) -> Path:
        return self.path / "match-index.json"

    @property
    def drills_path(self) -> Path:
        return self.path / DRILLS_FILE

    def config(self) -> Config:
        return read_config(self.config_path)

    def identity(self, other_than: bytes | None = None) -> "Identity":
        """This home's key, made on first use; its second key if that one is `other_than`."""
        first = self._load_or_make(self.path / KEY_FILES[0])
        return self._load_or_make(self.path / KEY_FILES[1]) if first.public == other_than else first

    def identity_of(self, public: bytes) -> "Identity | None":
        """Whichever of this home's keys that is."""
        return next((key for key in self.identities().values() if key.public == public), None)

    def is_main_key(self, public: bytes) -> bool:
        main = self.identities().get(KEY_FILES[0])
        return main is not None and main.public == public

    def identities(self) -> dict[str, "Identity"]:
        """By file name. None is made."""
        return {path.name: read_key(path) for path in self.key_paths()}

    def key_paths(self) -> list[Path]:
        return sorted(path for path in self.path.glob("*.key") if KEY_NAME.fullmatch(path.name))

    def write_key(self, name: str, identity: "Identity") -> None:
        write_file(self.path / name, identity.secret.hex().encode() + b"\n")

    def has_had_lesson(self) -> bool:
        return (self.path / LESSON_FILE).exists()

    def note_lesson(self) -> None:
        write_file(self.path / LESSON_FILE, b"")

    def _load_or_make(self, path: Path) -> "Identity":
        from koikoi_net.crypto.identity import Identity

        if not path.exists():
            # Two first runs at once must not each make a key.
            with self.lock():
                if not path.exists():
                    self.write_key(path.name, Identity.generate())
        return read_key(path)

    def lock(self) -> AbstractContextManager[None]:
        """Held while a file is read in order to be changed. It is not re-entrant."""
        return locked_folder(self.path)


def spare_key_name(fingerprint: str) -> str:
    return f"identity-{fingerprint}.key"


def read_key(path: Path) -> "Identity":
    from koikoi_net.crypto.identity import Identity

    try:
        return Identity(bytes.fromhex(decode_text(path.read_bytes())))
    except (ValueError, UnreadableFile):
        raise DamagedKey(_("the key in {path} is damaged").format(path=path)) from None
