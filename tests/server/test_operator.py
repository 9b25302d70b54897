"""`koikoi-server`: its options, its errors, and `remove`, `export` and `import`."""

import json
import socket
from dataclasses import fields, replace

import pytest

from replay_server import cli
from replay_server.archive.checking import sha256
from replay_server.archive.store import Archive
from replay_server.settings import Settings
from tests.support.archives import (
    checked,
    found,
    get,
    lookalike,
    opened,
    operator,
    post,
    store,
    threaded_server,
)
from tests.support.matches import ROOT, vector


def everything_in(archive):
    listed = [archive.summary(match_id) for match_id in archive.ids()]
    return listed, [archive.log(match["id"]) for match in listed], archive.removals()


def test_remove_takes_a_match_off_a_running_server(run, monkeypatch, database, archive):
    monkeypatch.setenv("KOIKOI_SERVER_DATABASE", database)
    match_id = store(archive, "valid-steps")
    with threaded_server(archive) as server:
        link = f"{server.url}/m/{match_id}"
        removed = run("remove", f"{link}#move=3")
        assert (removed.code, removed.err) == (0, "")
        assert "Aki and Ben" in removed.out
        assert get(server, link).status_code == 410
        assert post(server, vector("valid-steps")).status_code == 410


def test_removing_an_unknown_match_needs_force(run, database, archive):
    assert run("remove", "0" * 16, "--database", database).code == 2
    assert archive.removals() == {}
    assert run("remove", "0" * 16, "--force", "--database", database).code == 0
    assert list(archive.removals()) == ["0" * 16]


def test_an_archive_moves_whole_from_sqlite_to_either_database(run, database, archive, tmp_path):
    with opened(tmp_path / "old") as old:
        store(old, "valid-awkward-names", uploaded=1_790_000_000_000_001)
        store(old, "valid-lucky-four", uploaded=1_780_000_000_999_999)
        old.remove(store(old, "valid-steps"))
        before = everything_in(old)
    store(archive, "valid-steps")  # The removal travels too.

    assert "2 logs and 1 removal" in run("export", "dump", "--database", "old").out
    exported = tmp_path / "dump" / f"{checked('valid-lucky-four').id}.koikoi"
    assert exported.read_bytes() == vector("valid-lucky-four")
    assert "Imported 2 logs" in run("import", "dump", "--database", database).out
    assert "Already here: 2" in run("import", "dump", "--database", database).out
    assert everything_in(archive) == before

    run("export", "again", "--database", database)
    dump, again = (
        {p.name: p.read_bytes() for p in (tmp_path / f).iterdir()} for f in ("dump", "again")
    )
    assert again == dump
    assert run("export", "dump", "--database", database).code == 2


def test_an_unlisted_match_stays_so_even_for_an_older_release(run, database, archive, tmp_path):
    with opened(tmp_path / "old") as old:
        hidden = [store(old, name, unlisted=True) for name in ("valid-lucky-four", "valid-steps")]
    store(archive, "valid-steps")
    run("export", "dump", "--database", "old")
    assert json.loads((tmp_path / "dump" / "archive.json").read_text())["format"] == 2
    assert run("import", "dump", "--database", database).code == 0
    assert [archive.summary(match_id)["unlisted"] for match_id in hidden] == [True, True]
    assert found(archive) == found(archive, "search=a") == found(archive, "player=Aki") == []


def test_an_export_says_that_it_is_unfinished_from_its_first_file_on(run, monkeypatch, tmp_path):
    def interrupted(archive, match_id):
        assert "unfinished" in (tmp_path / "dump" / "archive.json").read_text()
        if list((tmp_path / "dump").glob("*.koikoi")):
            raise OSError("the disk went away")
        return log(archive, match_id)

    with opened(tmp_path / "old") as old:
        for name in ("valid-lucky-four", "valid-steps"):
            store(old, name, unlisted=True)
    log = Archive.log
    monkeypatch.setattr(Archive, "log", interrupted)
    assert run("export", "dump", "--database", "old").code == 1
    assert len(list((tmp_path / "dump").glob("*.koikoi"))) == 1
    code, _, err = run("import", "dump", "--database", "new")
    assert code == 4 and "was not finished" in err and not (tmp_path / "new").exists()


def test_help_lists_each_option_and_no_command_gives_help(run):
    assert all(cli.flag(setting) in run("serve", "-h").out for setting in fields(Settings))
    assert "import" in run().out and run("--version").out.startswith("koikoi-server ")


def test_an_export_goes_past_the_first_page(run, tmp_path):
    with opened(tmp_path / "db") as archive:
        for number in range(101):
            archive.add(replace(lookalike(number), sha256=sha256(b"log")), b"log", uploaded=1)
    assert run("export", "dump", "--database", "db").code == 0
    assert len(list((tmp_path / "dump").glob("*.koikoi"))) == 101


def test_import_verifies_each_file_and_goes_on_after_a_bad_one(run, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    for name in ("cheat-coin", "unreadable-empty", "valid-lucky-four"):
        (folder / f"{name}.koikoi").write_bytes(vector(name))
    (folder / "a-folder.koikoi").mkdir()
    code, out, err = run("import", folder, "--database", "db")
    assert (code, out.count("Refused")) == (3, 3)
    assert "Ben cheated" in out and "3 files" in err
    with opened(tmp_path / "db") as archive:
        assert everything_in(archive)[1] == [vector("valid-lucky-four")]


def manifest(**parts):
    return json.dumps({"format": 1, "uploaded": {}, "removed": {}} | parts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "line 1"),
        ("[" * 100_000, "nested too deeply"),
        (manifest(format=3), "format 1"),
        (manifest(format=2), "no list named unlisted"),
        (manifest(format=2, unlisted=[7]), "not a match id"),
        (manifest(removed=[]), "no table named removed"),
        (manifest(uploaded={"../escape": "2026-01-01"}), "not a match id"),
        (manifest(removed={"0" * 16: 5}), "not a time"),
        (manifest(uploaded={"0" * 16: "1969-01-01"}), "not a time"),
        (manifest(uploaded={"0" * 16: "2026-01-01"}), "missing"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_damaged_export_is_named(run, tmp_path, text, cause):
    (tmp_path / "archive.json").write_text(text)
    code, out, err = run("import", tmp_path)
    assert code == 5 and cause in out + err


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("serve --port 70000", 2, "--port must be"),
        ("serve --quota lots", 2, "--quota must be a size"),
        ("serve --verify-seconds nan", 2, "--verify-seconds must be"),
        ("serve --relay-message-bytes 1KiB", 2, "at least 16384"),
        ("serve --trusted-proxies *", 2, "--trusted-proxies must be"),
        ("serve --public-url https://me:hunter2@localhost", 2, "--public-url must be"),
        ("serve --upload-token hunter2é", 2, "--upload-token must be"),
        ("serve --token=hunter2", 2, "no option --token"),
        ("serve postgresql://me:hunter2@localhost/db", 2, "extra argument"),
        ("--database postgresql://me:hunter2@localhost/db serve", 2, "first argument"),
        ("serve --database mysql://me:hunter2@localhost/db", 2, "SQLite or PostgreSQL"),
        ("serve --database postgresql://me:hunter2/db", 2, "cannot be read"),
        ("serve --database postgresql://me:a@hunter2@localhost/db", 2, "stray @"),
        ("serve --database postgresql:/me:hunter2@localhost/db", 2, "neither a path nor a URL"),
        ("serve --database :memory:", 2, "must be a file"),
        ("serve --database no/such/folder", 1, "unable to open"),
        ("serve --database notes.txt", 1, "not a database"),
        ("serve --port", 2, "'--port' requires"),
        ("serve --hunter2=x", 2, "extra argument"),
        ("hunter2", 2, "first argument"),
        ("export", 2, "missing argument"),
        ("export out", 2, "there is no database"),
        ("remove 3e37", 2, "does not name a match"),
        ("import nowhere", 5, "not a folder"),
        ("import .", 5, "no .koikoi file"),
    ],
)
def test_a_mistake_gets_two_lines_with_no_secret(run, tmp_path, arguments, code, cause):
    (tmp_path / "notes.txt").write_text("These are not tables. " * 10)
    outcome = run(*arguments.split())
    assert outcome.code == code
    assert cause in outcome.err and "hunter2" not in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_an_unreadable_postgres_option_is_a_mistake(run, postgres):
    assert run("serve", "--database", "postgresql:///db?port=none").code == 2


@pytest.mark.parametrize("login", ["me:hunter2@{}/db", "me@{}/db?password=hunter2"])
def test_an_unreachable_postgres_is_named_without_its_password(run, postgres, login):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}"
        outcome = run("serve", "--database", f"postgresql://{login.format(place)}")
    assert outcome.code == 6
    assert f"me@{place}/db" in outcome.err and "hunter2" not in outcome.err


def test_a_port_in_use_is_named_and_a_flag_beats_its_variable(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = operator("serve", "--port", port, cwd=tmp_path, KOIKOI_SERVER_PORT="none")
    assert outcome.returncode == 1
    assert outcome.stderr.startswith(f"error: port {port} is in use\nhint: ")


def test_an_empty_token_does_not_open_the_server_to_everybody(run, monkeypatch):
    monkeypatch.setenv("KOIKOI_SERVER_UPLOAD_TOKEN", "")
    assert "KOIKOI_SERVER_UPLOAD_TOKEN must be" in run("serve").err


@pytest.mark.parametrize("setting", fields(Settings), ids=lambda setting: setting.name)
def test_the_manual_and_the_help_give_each_option_its_real_default(setting):
    manual = (ROOT / "docs" / "server.md").read_text("utf-8").splitlines()
    (row,) = [line for line in manual if line.startswith(f"| `{cli.flag(setting)}`")]
    shown = cli.shown_default(setting)
    if shown and setting.name != "workers":  # That one depends on the machine.
        assert setting.metadata["option"].parse(shown) == setting.default
        assert f"| `{shown}` |" in row
