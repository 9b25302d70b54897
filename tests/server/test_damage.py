"""A database that no longer holds what was stored, and one that must hold it no longer."""

import json
from pathlib import Path

import pytest
from sqlalchemy import update

from replay_server.archive import schema
from tests.support.archives import checked, found, in_process, opened, status_of, store
from tests.support.matches import vector

NAME = "valid-lucky-four"
PAGE = 4096
DAMAGE = [
    ('"winner"', '"wimner"'),
    ('"rounds": 1}', '"rounds": 0}'),
    ('"Aki"', '"\\ud800"'),
    ("Z", "?"),
]


def flipped(data):
    return data[:9000] + bytes([data[9000] ^ 1]) + data[9001:]


def overwrite(archive, table, match_id, **values):
    with archive.engine.begin() as connection:
        connection.execute(update(table).filter_by(id=match_id).values(**values))


def test_a_flipped_bit_is_neither_served_nor_exported_and_an_upload_mends_it(
    run, database, archive
):
    match_id, sound = store(archive, NAME, uploaded=7), store(archive, "valid-steps")
    overwrite(archive, schema.contents, match_id, log=flipped(vector(NAME)))
    code, out, err = run("export", "dump", "--database", database)
    assert code == 1 and match_id in err and "Exported 1 log" in out
    assert [path.stem for path in Path("dump").glob("*.koikoi")] == [sound]

    with in_process(archive) as client:
        for part in ("log", "replay"):
            refused = client.get(f"/api/matches/{match_id}/{part}")
            assert refused.status_code == 500 and "damaged" in refused.json()["message"]
        assert client.post("/api/matches", content=flipped(vector(NAME))).status_code == 422
        assert client.post("/api/matches?unlisted=1", content=vector(NAME)).status_code == 200
        assert client.get(f"/api/matches/{match_id}/log").content == vector(NAME)
    summary = archive.summary(match_id)
    assert (summary["uploaded"], summary["unlisted"]) == ("1970-01-01T00:00:00.000007Z", False)


@pytest.mark.parametrize(
    ("table", "values"),
    [
        (schema.matches, {"sha256": "0" * 64}),
        (schema.matches, {"summary": "{"}),
        (schema.contents, {"record": b"rot"}),
    ],
    ids=["hash", "summary", "record"],
)
def test_damage_beside_the_log_is_mended_too(tmp_path, table, values):
    with opened(tmp_path / "db") as archive:
        match_id = store(archive, NAME)
        before = archive.summary_and_record(match_id)
        overwrite(archive, table, match_id, **values)
        assert archive.recognise(vector(NAME)) is None
        store(archive, NAME)
        assert archive.summary_and_record(match_id) == before
        assert archive.log(match_id) == vector(NAME)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_summary_hides_no_other_match_and_is_still_exported(
    run, database, archive, damage
):
    match_id, sound = store(archive, NAME), store(archive, "valid-steps")
    overwrite(
        archive,
        schema.matches,
        match_id,
        summary=json.dumps(checked(NAME).summary).replace(*damage),
    )
    with in_process(archive) as client:
        assert [match["id"] for match in client.get("/api/matches").json()["matches"]] == [sound]
        assert client.get("/").status_code == 200
        assert "damaged" in client.get(f"/api/matches/{match_id}").json()["message"]
    assert "Exported 2 logs" in run("export", "dump", "--database", database).out


def test_a_summary_that_is_not_utf_8_hides_no_other_match(sqlite_archive):
    store(sqlite_archive, NAME)
    with sqlite_archive.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE matches SET summary = CAST(x'7bff' AS TEXT)")
    sound = store(sqlite_archive, "valid-steps")
    assert found(sqlite_archive) == [int(sound, 16)]


def test_a_zeroed_page_costs_one_match_which_can_still_be_removed(run, tmp_path):
    with opened(path := tmp_path / "db") as archive:
        first, bad, last = (store(archive, n) for n in ("valid-steps", NAME, "valid-both-lucky"))
    content, log = bytearray(path.read_bytes()), vector(NAME)
    start = content.index(log[len(log) // 2 :][:32]) // PAGE * PAGE
    content[start : start + PAGE] = bytes(PAGE)
    path.write_bytes(content)

    code, _, err = run("export", "dump", "--database", path)
    assert code == 1 and bad in err
    assert set(json.loads(Path("dump/archive.json").read_text())["uploaded"]) == {first, last}
    assert run("import", "dump", "--database", "new").code == 0

    removed = run("remove", bad, "--database", path)
    assert removed.code == 0 and "Damage keeps" in removed.out
    with opened(path) as archive:
        assert status_of(archive.log, bad) == 410 and len(found(archive)) == 2
    assert run("export", "again", "--database", path).code == 0


def test_nothing_of_a_removed_match_is_left_in_sqlites_files(run, tmp_path):
    log = vector("valid-awkward-names")

    def traces():
        content = b"".join(path.read_bytes() for path in tmp_path.glob("db*"))
        pieces = [log[start : start + 32] for start in range(0, len(log) - 32, 1000)]
        return sum(piece in content for piece in pieces + names)

    with opened(tmp_path / "db") as archive:  # as a running server would keep it
        match = archive.summary(store(archive, "valid-awkward-names"))
        names = [text.encode() for text in match["players"] + match["fingerprints"]]
        assert traces() > 20
        assert run("remove", match["id"], "--database", "db").code == 0
        assert traces() == 0
