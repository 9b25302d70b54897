"""The browser's matches, friends and backups, with no browser."""

import io
from pathlib import Path

import pytest

from koikoi_net.backup.restoring import Backup
from koikoi_net.backup.sealed_file import key_for, read_head
from koikoi_net.crypto.primitives import scrypt
from koikoi_net.storage.home import Home
from koikoi_net.viewer.embedded import unwrap_page
from tests.support.matches import ROOT
from tests.support.tabs import ONE_ROUND, files, finish, seated

FIXTURES = ROOT / "tests" / "fixtures"


def ask(tab, to, **fields):
    """As the page does, with its worker for scrypt."""
    tab.shown.clear()
    tab.do("shelf", to=to, number=1, **fields)
    answer = tab.wait_for("shelf")
    if not (given := answer.get("scrypt")):
        return answer
    key = scrypt(bytes(given["password"]), bytes(given["salt"]), given["numbers"][0])
    return ask(tab, "use key", key=list(key))


def taken(answer):
    data = (path := Path(answer["path"])).read_bytes()
    path.unlink()
    return data


def go_home(world, *tabs):
    for tab in tabs:
        tab.plays = False
        tab.do("home")
    world.run(seconds=2)
    for tab in tabs:
        tab.shown.clear()


def tap_friend(tab, name, rules=None):
    (friend,) = ask(tab, "list friends")["friends"]
    tab.do("meet", name=name, key=friend["key"], rules=rules)


def test_friends_meet_by_a_tap_and_go_on_with_what_they_left(world):
    finish(world, *(tabs := seated(world)))
    go_home(world, *tabs)
    aki, ben = tabs
    tap_friend(aki, "Aki")
    world.run(seconds=1000)
    assert aki.told("reaching")[-1]["text"].startswith("Waiting for Ben. They tap your name")
    tap_friend(ben, "Ben")
    match = aki.wait_for("table")
    assert "You know Ben's key." in match["who"]
    assert world.run(lambda: aki.told("ask") or ben.told("ask"), 30)
    go_home(world, *tabs)

    tap_friend(ben, "Ben")
    tap_friend(aki, "Aki")
    assert aki.wait_for("table")["id"] == match["id"]
    finish(world, *tabs, matches=2)
    go_home(world, *tabs)

    tap_friend(aki, "Aki", {"preset": "standard", "options": {"rounds": 2}})
    tap_friend(ben, "Ben")
    assert ben.wait_for("offer")["name"] == "Aki"


def test_a_new_key_under_a_friends_name_is_warned_of_until_it_is_settled(world):
    finish(world, *(tabs := seated(world)))
    go_home(world, *tabs)
    aki, stranger = tabs[0], world.tab("another Ben")
    stranger.join(aki.host()["link"])
    assert aki.wait_for("table")["doubtful"]
    go_home(world, aki, stranger)

    ben, new = ask(aki, "list friends")["friends"]
    assert (ben["doubt"], ben["canMeet"], new["canMeet"]) == (None, True, False)
    assert new["fingerprint"] in new["doubt"]["warning"]
    assert "called Ben already" in ask(aki, "rename", key=new["key"], name="Веn")["refused"]
    ask(aki, "same", key=new["key"], **{"as": new["doubt"]["same"]})
    (joined,) = ask(aki, "list friends")["friends"]
    assert (joined["key"], joined["record"], joined["doubt"]) == (new["key"], ben["record"], None)
    ask(aki, "forget", key=new["key"])
    assert ask(aki, "list friends")["friends"] == []


def test_discarding_a_match_stops_the_tab_that_plays_it(world):
    playing, other = world.tab("aki"), world.tab("aki")
    playing.do("practise", name="Aki", rules=ONE_ROUND, level="random")
    playing.wait_for("ask")
    playing.engine.taken()  # a browser's files have no locks
    (match,) = ask(other, "list matches")["matches"]
    assert match["waiting"] == playing.told("table")[0]["id"]
    ask(other, "discard", id=match["id"])
    assert world.owners[other.home, match["waiting"]] is other
    (match,) = ask(other, "list matches")["matches"]
    assert match["detail"].endswith("Discarded") and not files(other, "matches/*.secrets")


def test_a_restored_home_is_listed_shared_and_saved_again_without_its_token(world):
    tab, words = world.tab("aki"), "moon viewing 月見"
    saving = {"name": "Aki", "passphrase": words, "again": words}
    assert "before your first match" in ask(tab, "back up", **saving)["refused"]
    own = Home(Path(tab.home)).identity()

    opened = ask(tab, "open backup", path=FIXTURES / "home-v2.backup", passphrase=words)
    assert opened["displaced"] and Home(Path(tab.home)).identity().public == own.public
    assert ask(tab, "restore")["contents"] == opened["contents"]
    assert "token" not in Home(Path(tab.home)).config_path.read_text()

    match = ask(tab, "list matches")["matches"][0]
    log = (FIXTURES / "home-v2" / "matches" / match["log"]).read_bytes()
    assert taken(ask(tab, "save log", id=match["id"])) == log
    assert unwrap_page(taken(ask(tab, "share", id=match["id"]))) == log
    assert ask(tab, "replay", id=match["id"])["replay"]["review"]

    assert "not the same" in ask(tab, "back up", **saving | {"again": "moon"})["refused"]
    file = io.BytesIO(taken(ask(tab, "back up", **saving)))
    saved = Backup(file, key_for(words, read_head(file)))
    assert saved.belongings.described(saved.matches) == opened["contents"]
    assert (saved.belongings.config.name, saved.belongings.config.token) == ("Aki", None)


@pytest.mark.parametrize(
    ("file", "cause"), [("home-v2.backup", "passphrase is wrong"), ("log-v1.koikoi", "not a Koi")]
)
def test_a_backup_that_does_not_open_changes_nothing(world, file, cause):
    tab = world.tab("aki")
    assert cause in ask(tab, "open backup", path=FIXTURES / file, passphrase="guess")["refused"]
    assert ask(tab, "restore")["refused"] and files(tab, "*") == []
