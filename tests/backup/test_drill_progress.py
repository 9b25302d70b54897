from koikoi_net.coaching.drill import Attempts
from koikoi_net.storage.drill_file import note_attempts, read_progress
from tests.support.backups import WORDS


def test_a_backup_carries_the_drills_and_the_later_try_stands(koikoi, home, new, tmp_path):
    home.identity()
    for key, last in (("ours is later", 4), ("theirs is later", 6), ("only theirs", 1)):
        note_attempts(home, key, Attempts(last, 1, "2026-03-02"))
    for key in ("ours is later", "theirs is later", "only ours"):
        note_attempts(new, key, Attempts(5, 2))
    assert koikoi("backup", file := tmp_path / "saved", typed=WORDS)[0] == 0
    assert koikoi("restore", file, typed=WORDS, home=new)[0] == 0
    assert {key: attempts.owed for key, attempts in read_progress(new).items()} == {
        "ours is later": 2,
        "theirs is later": 1,
        "only theirs": 1,
        "only ours": 2,
    }
