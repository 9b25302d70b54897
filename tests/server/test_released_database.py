"""Every release must open each earlier release's database, and serve it whole.

The files in `tests/fixtures` are never written again.
"""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, delete, insert, select, text

from koikoi_net.formats.verdicts import verdict_json
from replay_server.archive import players, times
from replay_server.archive.database import database_url
from replay_server.archive.query import Period
from tests.support.archives import (
    checked,
    document_of,
    found,
    in_process,
    lookalike,
    opened,
    status_of,
    store,
    verdict_on,
)
from tests.support.matches import ROOT, vector

KEPT, REMOVED, UNLISTED = "d246e33cf52e66fd", "3e37d9f4f8070718", "51623f0f5b7aee79"


def restore(version, database, folder):
    """PostgreSQL gets the tables of that version's migrations, and the fixture's rows."""
    fixture = ROOT / "tests" / "fixtures" / f"server-v{version}.sqlite"
    if not database.startswith("postgres"):
        shutil.copyfile(fixture, database)
        return
    source = create_engine(f"sqlite:///{shutil.copyfile(fixture, folder / 'source')}")
    target, tables = create_engine(database_url(database)), MetaData()
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", "replay_server.archive:migrations")
        command.upgrade(config, f"{version:04}")
        tables.reflect(new)
        for table in tables.tables.values():
            new.execute(delete(table))
            for row in old.execute(select(table)).mappings():
                new.execute(insert(table).values(row))
    source.dispose()
    target.dispose()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_earlier_database_is_served_whole(database, tmp_path, version):
    restore(version, database, tmp_path)
    data = vector("valid-awkward-names")
    verdict = verdict_on(data)
    host, guest = verdict.log.header.players
    with opened(database) as archive, in_process(archive) as client:
        for search in (
            {},
            {"player": host.name},
            {"player": [guest.name, host.name]},
            {"key": guest.fingerprint},
            {"search": [guest.name[1:], host.name[:-1].upper()]},
        ):
            (listed,) = client.get("/api/matches", params=search).json()["matches"]
            assert listed.items() >= verdict_json(verdict).items()
            assert (listed["uploaded"], listed["unlisted"]) == (
                "2026-12-25T01:02:03.456789Z",
                False,
            )
        assert client.get(f"/api/matches/{KEPT}/log").content == data
        assert client.get(f"/api/matches/{KEPT}").json()["record"] == verdict.log.record().to_json()
        assert client.get("/").status_code == client.get(f"/m/{KEPT}").status_code == 200
        assert client.get(f"/api/matches/{KEPT}/replay").json() == document_of(verdict), (
            "if the reviewer has changed, REVIEW_VERSION must go up"
        )
        for seat, player in enumerate((host, guest)):
            record = client.get(f"/api/players/{player.fingerprint}").json()
            assert (record["name"], record["played"]) == (player.name, 1)
            assert record["won"] == (verdict.log.match.winner == seat)
        if version >= 2:
            assert client.get(f"/api/matches/{UNLISTED}").json()["unlisted"] is True

        assert client.get(f"/api/matches/{REMOVED}").status_code == 410
        assert client.post("/api/matches", content=vector("valid-steps")).status_code == 410
        assert client.post("/api/matches", content=data).status_code == 200
        added = client.post("/api/matches", content=vector("valid-both-lucky")).json()["id"]
        assert set(found(archive)) == {int(KEPT, 16), int(added, 16)}
        archive.remove(KEPT)
        assert found(archive, f"key={host.fingerprint}") == []


def changed(database, statement, **values):
    """Before any migration."""
    engine = create_engine(database_url(database))
    with engine.begin() as connection:
        connection.execute(text(statement), values)
    engine.dispose()


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("damage", [('"winner"', '"wimner"'), ('"players":[', '"players":[1,')])
def test_a_damaged_summary_does_not_stop_a_migration_and_an_upload_mends_it(
    database, tmp_path, version, damage
):
    restore(version, database, tmp_path)
    statement = "UPDATE matches SET summary = replace(summary, :sound, :bad) WHERE id = :id"
    changed(database, statement, sound=damage[0], bad=damage[1], id=KEPT)
    with opened(database) as archive:
        assert status_of(archive.summary, KEPT) == 500
        key = archive.summary(store(archive, "valid-awkward-names"))["fingerprints"][0]
        assert found(archive, f"key={key}") == found(archive, "search=花子") == [int(KEPT, 16)]
        assert players.table(archive.engine, Period(), 1).total == 2


@pytest.mark.parametrize("version", [1, 2])
def test_practice_that_was_stored_earlier_leaves_the_records_and_old_names_are_found(
    database, tmp_path, version
):
    restore(version, database, tmp_path)
    key = checked("valid-awkward-names").summary["fingerprints"][0]
    later = {"started": "2026-12-25T12:00:00.000000Z", "winner": 0}
    row = lookalike(7, ("Hanako", "Bot (normal)"), (key, "b" * 32), **later)
    changed(
        database,
        "INSERT INTO matches (id, uploaded, head, sha256, size, summary) "
        "VALUES (:id, :uploaded, '', '', 0, :summary)",
        id=row.id,
        uploaded=times.from_text("2026-12-26"),
        summary=json.dumps(row.summary),
    )
    with opened(database) as archive:
        standing, practice, _ = players.player(archive.engine, key, Period())
        assert (standing.name, standing.record.played, practice) == ("Hanako", 1, 1)
        assert found(archive, "search=hanako") == [7, int(KEPT, 16)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_releases_export_is_imported_and_written_again_alike(run, database, tmp_path, version):
    """`server-v1-export.json` is the manifest that the release wrote for its fixture."""
    manifest = (ROOT / "tests" / "fixtures" / f"server-v{version}-export.json").read_text()
    (old := tmp_path / "old").mkdir()
    (old / "archive.json").write_text(manifest)
    for name in ("valid-awkward-names", "valid-lucky-four")[:version]:
        (old / f"{checked(name).id}.koikoi").write_bytes(vector(name))
    assert f"Imported {version} log" in run("import", old, "--database", database).out
    assert run("export", "new", "--database", database).code == 0
    assert Path("new", "archive.json").read_text() == manifest
