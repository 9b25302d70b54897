"""A passphrase means the same by every way in, or is refused before anything is sealed."""

import sys

import pytest

from koikoi_net.cli import passphrases
from tests.support.backups import as_release_1_1, records_in
from tests.support.commands import assert_fails

MEANT = "pine crâne 松"
WAYS = {
    "variable": {"variable": MEANT},
    "variable from a Windows file": {"variable": f"\ufeff{MEANT}\r"},
    "variable with its line end": {"variable": f"{MEANT}\r\n"},
    "decomposed, by an input method": {"variable": "ｐine\u3000cra\u0302ne 松"},
    "pipe": {"typed": MEANT},
    "cmd's echo": {"typed": f"{MEANT} \r\n", "code_page": "cp1252"},
    "PowerShell": {"typed": f"\ufeff{MEANT}\r\n", "code_page": "cp932"},
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_every_way_seals_and_opens_with_the_same_words(koikoi, home, new, tmp_path, way):
    home.identity()
    code, out, _ = koikoi("backup", path := tmp_path / "file", **way)
    assert code == 0 and "very short" not in out
    assert records_in(path, MEANT)
    assert koikoi("restore", path, home=new, **way)[0] == 0


@pytest.mark.parametrize(
    ("way", "cause"),
    [
        ({"variable": "pine\ncrane"}, "line break"),
        ({"typed": "pine\rcrane"}, "line break"),
        ({"typed": "pine\x1b[Dcrane"}, "control key"),
        ({"variable": "pine cr\udce2ne"}, "UTF-8"),
        ({"typed": "松に鶴".encode("cp932"), "code_page": "cp932"}, "UTF-8"),
        ({"typed": "pine crane\r\n".encode("utf-16")}, "UTF-8"),
        ({"variable": "pine " * 1000}, "too long"),
        ({"typed": "pine " * 9000}, "too long"),
        ({"variable": "\ufeff\r"}, "no passphrase"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_could_not_be_given_again_is_refused(koikoi, home, tmp_path, way, cause):
    home.identity()
    assert_fails(koikoi("backup", tmp_path / "file", **way), 2, cause)
    assert not (tmp_path / "file").exists()


def test_so_are_the_question_marks_of_a_windows_pipe(koikoi, home, tmp_path, monkeypatch):
    class Windows:
        platform = "win32"
        stdin = property(lambda self: sys.stdin)

    home.identity()
    monkeypatch.setattr(passphrases, "sys", Windows())
    assert_fails(koikoi("backup", tmp_path / "file", typed="pine ??? crane"), 2, "question mark")
    assert koikoi("backup", tmp_path / "file", variable="pine ??? crane")[0] == 0


@pytest.mark.parametrize(
    ("sealed_with", "way"),
    [
        ("pine crane\r", {"variable": "pine crane\r"}),
        ("pine crane\r", {"typed": "pine crane\r\n"}),
        ("\ufeffpine\ncrane", {"variable": "\ufeffpine\ncrane"}),
        (" pine crane ", {"typed": "\ufeff pine crane \r\n"}),
        ("cr\udce2ne", {"variable": "cr\udce2ne"}),
        ("ï»¿crÃ¢ne", {"typed": "\ufeffcrâne\r\n", "code_page": "cp1252"}),
        ("松に鶴", {"typed": "松に鶴\r\n".encode("cp932"), "code_page": "cp932"}),
        ("x" * 4096, {"typed": "x" * 5000}),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_sealed_a_released_backup_still_opens_it(koikoi, new, saved, sealed_with, way):
    as_release_1_1(saved, sealed_with)
    assert koikoi("restore", saved, home=new, **way)[0] == 0


def test_a_very_short_one_is_warned_of(koikoi, home, tmp_path):
    home.identity()
    code, out, _ = koikoi("backup", tmp_path / "file", typed="koi")
    assert code == 0 and "very short" in out
