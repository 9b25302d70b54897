"""Every release must open each earlier release's database, and serve it whole.

The files in `tests/fixtures` are never written again.
"""

import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, delete, insert, select

from koikoi_net.formats.verdicts import verdict_json
from replay_server.archive.database import database_url
from tests.support.archives import document_of, found, in_process, opened, verdict_on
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


@pytest.mark.parametrize("version", [1, 2])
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


def test_the_first_releases_export_is_imported_and_written_again_alike(run, database, tmp_path):
    """`server-v1-export.json` is the manifest that it wrote for its fixture."""
    manifest = (ROOT / "tests" / "fixtures" / "server-v1-export.json").read_text()
    (old := tmp_path / "old").mkdir()
    (old / "archive.json").write_text(manifest)
    (old / f"{KEPT}.koikoi").write_bytes(vector("valid-awkward-names"))
    assert "1 log and 1 removal" in run("import", old, "--database", database).out
    assert run("export", "new", "--database", database).code == 0
    assert Path("new", "archive.json").read_text() == manifest
