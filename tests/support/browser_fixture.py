"""What version 1 of the page had in its IndexedDB."""

import json
from base64 import b64decode

from tests.support.matches import ROOT

DATABASE = json.loads((ROOT / "tests" / "fixtures" / "browser-v1.json").read_bytes())


def stored_files():
    return {file["path"]: b64decode(file["content"]) for file in DATABASE["files"]}
