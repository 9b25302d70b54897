"""`koikoi config`, and what the settings mean."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from koikoi_net.game.rules import PRESETS, STANDARD
from koikoi_net.storage.config import Config, write_setting
from koikoi_net.storage.default_rules import default_rules
from koikoi_net.storage.durable import make_folder, remove, write_file
from koikoi_net.storage.errors import BadConfig, BadDefaultRules, CannotWrite
from tests.support.commands import assert_fails
from tests.support.homes import files_of

A, B = "http://a.test", "http://b.test"


@pytest.mark.parametrize(
    ("setting", "typed", "kept"),
    [
        ("ｓｅｒｖｅｒ", f"<HTTP://A.test:80/m/{'0' * 16}>.", A),
        ("relay", f"{A}/。", A),
        ("Public-Relays", " OFF", "off"),
        ("public_relays", "Default", "default"),
        ("public_relays", f"{A}/, {B}", f"{A},{B}"),
        ("language", "en_GB.UTF-8", "en"),
        ("rules", "ＳＤＩＮ", "sdin"),
        ("name", "Ａｋｉ", "Ａｋｉ"),
    ],
)
def test_a_value_is_kept_in_one_spelling(koikoi, setting, typed, kept):
    assert koikoi("config", setting, typed)[0] == 0
    assert koikoi("config", setting)[1] == kept + "\n"


@pytest.mark.parametrize(
    ("setting", "typed", "cause"),
    [
        ("server", "http://me:hunter2@a.test", "password"),
        ("server", "http://a.test:99999", "host and port"),
        ("relay", "http://a.test/$(hunter2)", "plain path"),
        ("public_relays", "none", "default, off"),
        ("language", "tlh", "one of: en"),
        ("rules", "house", "unknown preset"),
        ("token", "hunter2 hunter2", "a space"),
        ("token", "hunter2." * 200, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_could_not_be_used_is_not_kept(koikoi, home, setting, typed, cause):
    result = koikoi("config", setting, typed)
    assert_fails(result, 2, cause)
    assert "hunter2" not in result[2] and not home.path.exists()


@pytest.mark.parametrize(
    ("steps", "owner"),
    [
        ([("server", A), ("token", "t"), ("server", B)], A),
        ([("token", "t"), ("server", A), ("server", B)], A),
        ([("server", A), ("token", "t"), ("server", None), ("server", B)], A),
        ([("server", A), ("token", "t"), ("server", B), ("token", "u")], B),
        ([("server", A), ("token", "t"), ("token", None)], None),
    ],
)
def test_a_token_belongs_to_one_server(home, steps, owner):
    for step in steps:
        write_setting(home.config_path, *step)
    assert home.config().token_owner == owner


def test_so_does_the_token_in_a_file_of_the_first_release(koikoi, home):
    write_file(home.config_path, f'server = "{A}"\ntoken = "t"\n'.encode())
    assert "belongs" not in koikoi("config", "server", A + "/")[1]
    assert f"belongs to {A}" in koikoi("config", "server", B)[1]
    assert home.config() == Config(server=B, token="t", token_server=A)


@pytest.mark.parametrize("typed", ["", " \n"])
def test_no_input_leaves_the_token(koikoi, home, typed):
    koikoi("config", "token", "-", typed="sesame\r\n")
    assert_fails(koikoi("config", "token", "-", typed=typed), 2, "no value", "--unset")
    assert home.config().token == "sesame"


def test_the_default_rules_are_found_from_any_folder(koikoi, home, tmp_path, monkeypatch):
    assert default_rules(home) == STANDARD
    koikoi("config", "rules", "Koikoi_Japan")
    assert default_rules(home) == PRESETS["koikoi-japan"]
    monkeypatch.chdir(tmp_path)
    assert_fails(koikoi("config", "rules", "house.toml"), 5, "no such file")
    (tmp_path / "house.toml").write_text("rounds = 7")
    koikoi("config", "rules", "house.toml")
    monkeypatch.chdir(home.path)
    assert default_rules(home).rounds == 7
    (tmp_path / "house.toml").unlink()
    with pytest.raises(BadDefaultRules, match=r"house\.toml"):
        default_rules(home)


@pytest.mark.parametrize("line", ['ｎａｍｅ　＝　"Ａ＃＝ー"　＃ 私', "Name＝\xa0“Ａ＃＝ー”　"])
def test_full_width_signs_are_mended_but_a_name_is_left_as_it_is(home, line):
    write_file(home.config_path, f"＃ ＝ 設定\n　\n{line}\n".encode())
    write_setting(home.config_path, "relay", A)
    assert home.config() == Config(name="Ａ＃＝ー", relay=A)


def test_a_bad_value_can_be_mended_by_the_command(koikoi, home):
    write_file(home.config_path, b'language = "tlh"\n')
    with pytest.raises(BadConfig, match="line 1: language"):
        home.config()
    assert koikoi("config", "language", "--unset")[0] == 0
    assert home.config() == Config()


@pytest.mark.parametrize(("platform", "mode"), [("linux", 0o700), ("win32", 0o777)])
def test_on_windows_a_new_folder_inherits_its_permissions(tmp_path, monkeypatch, platform, mode):
    modes = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr("koikoi_net.storage.durable._sync_folder", lambda folder: None)
        patch.setattr("pathlib.Path.mkdir", lambda path, mode, exist_ok: modes.append(mode))
        make_folder(tmp_path / "new")
    assert modes == [mode]


def test_reading_the_settings_loads_nothing_slow(home):
    write_setting(home.config_path, "language", "en")
    script = (
        "import sys; from koikoi_net.storage.home import Home; Home.locate().config(); "
        "print({'filelock', 'cryptography', 'nacl', 'tomlkit', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_two_settings_at_once_are_both_kept(home, monkeypatch):
    """The second starts just as the first, which has read the file, is about to write it."""
    second = threading.Thread(target=write_setting, args=(home.config_path, "language", "ja"))

    def write_late(path, data):
        if not second.ident:
            second.start()
            second.join(0.3)
        write_file(path, data)

    monkeypatch.setattr("koikoi_net.storage.config.write_file", write_late)
    write_setting(home.config_path, "name", "Aki")
    second.join()
    assert (home.config().name, home.config().language) == ("Aki", "ja")


@pytest.mark.parametrize("call", ["replace", "unlink"])
def test_a_file_that_a_scanner_holds_is_waited_for(tmp_path, monkeypatch, call):
    def held(*arguments, **more):
        if len(pauses) < held_for:
            raise PermissionError(13, "Access is denied")
        real(*arguments, **more)

    def change():
        write_file(path, b"new") if call == "replace" else remove(path)

    (path := tmp_path / "file").write_bytes(b"old")
    owner = os if call == "replace" else Path
    real, pauses, held_for = getattr(owner, call), [], 1000
    monkeypatch.setattr("koikoi_net.storage.durable.time", SimpleNamespace(sleep=pauses.append))
    monkeypatch.setattr(owner, call, held)
    with pytest.raises(CannotWrite, match="Access is denied"):
        change()
    assert files_of(tmp_path) == {"file": b"old"} and 2 < sum(pauses) < 5
    held_for = len(pauses) + 3
    change()
    assert files_of(tmp_path) == ({"file": b"new"} if call == "replace" else {})
