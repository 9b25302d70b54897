"""A stored match is verified once, reviewed once, and worded once in each language."""

import pytest
from sqlalchemy import update

from replay_server.archive import checking, replays, schema
from tests.support.archives import document_of, in_process, opened, store, verdict_on
from tests.support.matches import vector

NAME = "valid-awkward-names"


@pytest.fixture
def work(monkeypatch):
    """The slow steps that were taken since it was last asked."""
    done = []

    def noting(name, step):
        return lambda *arguments: (done.append(name), step(*arguments))[1]

    for name in ("verify_log", "review", "replay_document"):
        monkeypatch.setattr(checking, name, noting(name, getattr(checking, name)))
    return lambda: [done.pop(0) for _ in list(done)]


def test_new_wording_or_another_language_neither_verifies_nor_reviews(
    archive, work, marked, monkeypatch
):
    with in_process(archive) as client:
        match_id = client.post("/api/matches", content=vector(NAME)).json()["id"]
        assert work() == ["verify_log", "review", "replay_document"]
        path = f"/api/matches/{match_id}/replay"
        english = client.get(path, headers={"accept-language": "ja"}).json()
        assert english == document_of(verdict_on(vector(NAME))) and english["review"]
        assert client.get(f"{path}?lang=klingon").json() == english
        assert work() == []
        for wish in ("ja", "ja-JP"):
            assert client.get(f"{path}?lang={wish}").json()["headline"].startswith("«")
        assert work() == ["replay_document"]

    monkeypatch.setattr(replays, "edition", lambda: "another release")
    with in_process(archive) as client:
        assert client.get(path).json() == client.get(path).json() == english
        assert work() == ["replay_document"]

        with archive.engine.begin() as connection:
            connection.execute(update(schema.replays).values(document=b"rot"))
            connection.execute(update(schema.contents).values(review=b"rot"))
        assert client.get(path).json() == english
        assert work() == ["review", "replay_document"]
        archive.remove(match_id)
        assert client.get(path).status_code == 410


def test_a_review_counts_as_a_check_and_a_reader_over_the_limit_still_gets_the_replay(
    tmp_path, work
):
    with opened(tmp_path / "db") as archive:
        path = f"/api/matches/{store(archive, NAME)}/replay"
        with in_process(archive, uploads_per_minute=1) as client:
            assert client.post("/api/verify", content=b"junk").status_code == 200
            bare = client.get(path).json()
            assert bare["frames"] and not bare.get("review") and "review" not in work()
        with in_process(archive) as client:
            assert client.get(path).json()["review"]


def test_a_check_words_only_its_replay_and_reviews_no_unfinished_match(tmp_path, work, marked):
    with opened(tmp_path / "db") as archive, in_process(archive) as client:
        answer = client.post("/api/verify?lang=ja", content=vector(NAME)[:-200]).json()
    assert answer["verdict"] == "incomplete" and "review" not in work()
    assert "«" in answer["replay"]["headline"] and "«" not in answer["reason"]
