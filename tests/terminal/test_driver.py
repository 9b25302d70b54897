"""What `driver.py` assumes of Textual's private names."""

import asyncio
import ctypes
import inspect
import io
import re
import runpy
import sys
from unittest.mock import Mock

import pytest
from textual import drivers

from koikoi_net.terminal.fullscreen import driver
from koikoi_net.terminal.fullscreen.bursts import Bursts
from tests.support.matches import ROOT


def test_textual_still_has_the_names_that_the_driver_replaces_and_reads():
    pytest.importorskip("termios", reason="Windows has a driver of its own")
    theirs = driver.LinuxDriver
    assert "WriterThread(self._file)" in inspect.getsource(theirs.start_application_mode)
    assert "self._loop = " in inspect.getsource(theirs.__base__.__init__)
    overridden = {name for name in vars(driver.SturdyDriver) if not name.startswith("_")}
    assert overridden <= set(dir(theirs))


def test_only_the_driver_imports_a_private_name_and_only_its_folder_knows_textual():
    for path in (ROOT / "koikoi_net").rglob("*.py"):
        imports = re.findall(r"^\s*(?:from|import) textual.*", path.read_text("utf-8"), re.M)
        assert not imports or path.parent.name == "fullscreen", path
        assert not re.search(r"[. ]_|constants", "".join(imports)) or path.name == "driver.py", path


@pytest.fixture
def windows_driver(monkeypatch):
    """Ours and Textual's for Windows, over a console that does nothing."""
    if sys.platform == "win32":
        pytest.skip("this would take the real console")
    modules = ("win32", "windows_driver")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(ctypes, "WinDLL", Mock(), raising=False)
        patch.setitem(sys.modules, "msvcrt", Mock())
        made = runpy.run_path(driver.__file__)
    yield made["SturdyDriver"]
    for name in modules:
        del sys.modules[f"textual.drivers.{name}"]
        delattr(drivers, name)


def test_on_windows_the_kitty_protocol_stays_off_and_keys_are_read_our_way(
    windows_driver, monkeypatch
):
    win32, written, heard = drivers.win32, io.StringIO(), []
    typed = "\x1b[31m\x1b[D\x03"

    def read_console(handle, records, most, count):
        for record, character in zip(records._obj, typed, strict=False):
            record.EventType, key = 1, record.Event.KeyEvent
            key.bKeyDown, key.uChar.UnicodeChar = True, character
        count._obj.value = len(typed)
        made.exit_event.set()

    async def start():
        nonlocal made
        made = windows_driver(Mock())
        made.process_message = heard.append
        made.start_application_mode()
        made._event_thread.join(60)
        made.stop_application_mode()
        made.close()

    made = None
    monkeypatch.setattr(sys, "__stdout__", written)
    monkeypatch.setattr(win32, "enable_application_mode", Mock())
    monkeypatch.setattr(win32, "wait_for_handles", Mock())
    win32.KERNEL32.ReadConsoleInputW = read_console
    asyncio.run(start())
    assert [event.key for event in heard] == ["left", "ctrl+c"]
    assert isinstance(win32.XTermParser(debug=False), Bursts)
    assert "\x1b[?1049h" in written.getvalue()
    assert not re.search(r"\x1b\[[>=][\d;]*u", written.getvalue())
