"""What a browser stores, one file at a time, as the page reads it and goes on from it.

The page's engine stops on any error that it does not know, so none at all may pass.
"""

import os
import shutil
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from fuzz.target import Target
from koikoi_net.link import reception
from koikoi_net.link.place import code_key
from tests.support.browser_fixture import DATABASE, stored_files
from tests.support.tabs import Tab, World

_FILES = stored_files()
_TIMES = {file["path"]: file["modified"] * 1_000_000 for file in DATABASE["files"]}
_known_key = cache(code_key)  # or scrypt would take most of the time


def _stored_file(name: str, folder: Path) -> Target:
    def run(data: bytes) -> None:
        shutil.rmtree(home := folder / "home", ignore_errors=True)
        for path, content in (_FILES | {name: data}).items():
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_bytes(content)
            if path != name:  # so that the index still stands for it
                os.utime(home / path, ns=(_TIMES[path],) * 2)
        tab = World(folder).tab("home")
        try:
            with patch.object(reception, "code_key", _known_key):
                _use(tab, name)
        finally:
            tab.engine.taken()  # which closes its files

    return Target(run, [_FILES[name]])


def _use(tab: Tab, name: str) -> None:
    tab.do("home")
    kept = [match["id"] for match in tab.wait_for("home")["matches"]]
    if name.startswith("matches/"):
        tab.do("shelf", to="list matches", number=0)
        kept = [id for id in kept if id in name]
    elif name.startswith(("invites/", "relay-secret")):
        kept = [id for id in kept if "." not in id]
    else:
        kept = []
        tab.do("shelf", to="list friends", number=0)
        for friend in tab.wait_for("shelf").get("friends", [])[:1]:
            tab.do("meet", name="Aki", key=friend["key"], rules=None)
    for id in kept:
        tab.do("resume", id=id)
    tab.world.run()


TARGETS = tuple(partial(_stored_file, name) for name in _FILES)
