"""What `driver.py` assumes of Textual's private names."""

import inspect
import re

import pytest
from textual import constants

from koikoi_net.terminal.fullscreen import driver
from tests.support.matches import ROOT


def test_textual_still_has_the_names_that_the_driver_replaces_and_reads():
    pytest.importorskip("termios", reason="Windows has a driver of its own")
    theirs = driver.LinuxDriver
    assert "WriterThread(self._file)" in inspect.getsource(theirs.start_application_mode)
    assert "constants.DISABLE_KITTY_KEY" in inspect.getsource(theirs.start_application_mode)
    assert "DISABLE_KITTY_KEY" in inspect.getsource(constants)
    assert "self._loop = " in inspect.getsource(theirs.__base__.__init__)
    overridden = {name for name in vars(driver.SturdyDriver) if not name.startswith("_")}
    assert overridden <= set(dir(theirs))


def test_only_the_driver_imports_a_private_name_and_only_its_folder_knows_textual():
    for path in (ROOT / "koikoi_net").rglob("*.py"):
        imports = re.findall(r"^\s*(?:from|import) textual.*", path.read_text("utf-8"), re.M)
        assert not imports or path.parent.name == "fullscreen", path
        assert not re.search(r"[. ]_|constants", "".join(imports)) or path.name == "driver.py", path
