"""A friend is a key, and not a name."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from koikoi_net.crypto.identity import Identity, fingerprint
from koikoi_net.link.people import Standing
from koikoi_net.storage.errors import CannotWrite, DamagedHome, NameTaken, NewerHome, NoSuchFriend
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from koikoi_net.storage.names import look_alike
from koikoi_net.storage.readiness import check_ready
from tests.support.homes import resigned, store
from tests.support.matches import ROOT

BEN, OTHER, THIRD = (Identity(bytes([n]) * 32).public for n in range(3))
SECRET = b"s" * 32


@pytest.fixture
def friends():
    friends = Friends(Home.locate())
    assert friends.meet("Ben", BEN).standing is Standing.FIRST_TIME
    return friends


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        *(("Ben", twin) for twin in ["BEN", " Ben", "B e n", "Ｂｅｎ", "𝐁𝐞𝐧", "Веn", "Βen", "ВЕΝ"]),
        *(("Ben", f"B{hidden}en") for hidden in "\u200b\u00ad\u2060\ufe0f\u3164\u2800\U000e0041"),
        ("ben", "Вen"),
        ("Ian", "lan"),
        ("bill", "ΒΙLL"),
        ("Tom", "T0rn"),
        ("Alice", "Aliϲe"),
        ("Zoë", "Zoe\u0308"),
        ("Zoë", "Ζοё"),
        ("Вера", "вера"),
        ("山田 花子", "山田花子"),
        ("カナ", "力ナ"),
        ("ガク", "ｶﾞｸ"),
    ],
    ids=ascii,
)
def test_names_that_look_alike(name, twin):
    assert look_alike(name, twin)
    assert look_alike(twin, name)


@pytest.mark.parametrize(
    "pair", [("Ben", "Bea"), ("Ben", "Benn"), ("ハナ", "バナ"), ("Hoa", "Hòa"), ("花子", "華子")]
)
def test_names_that_do_not(pair):
    assert not look_alike(*pair)


def test_a_key_is_known_under_any_name(friends):
    for name in ("Ben", "Benjamin"):
        found = friends.meet(name, BEN)
        assert (found.standing, found.friend.name) == (Standing.KNOWN, "Ben")
    assert friends.recognise("Benjamin", OTHER).standing is Standing.NEW_KEY


def test_a_new_key_under_a_known_name_is_warned_of_every_time(friends):
    friends.keep_secrets(BEN, [SECRET])
    for _ in range(3):
        found = friends.meet("Веn\u200b", OTHER)
        assert (found.standing, found.namesake.key) == (Standing.NEW_KEY, BEN)
        friends.keep_secrets(OTHER, [b"x" * 32])
    assert friends.meet("Ben", BEN).standing is Standing.KNOWN
    assert friends.find_to_play("Веn").key == BEN


def test_a_borrowed_name_is_not_kept_by_coming_back_under_another(friends):
    friends.meet("Ben", OTHER)
    assert friends.meet("Zed", OTHER).friend.name == "Zed"
    assert friends.meet("Ben", OTHER).standing is Standing.NEW_KEY


def test_a_key_cannot_creep_up_on_a_name_by_look_alikes(friends):
    standings = [friends.meet(name, OTHER).standing for name in ("вen", "Вen", "Ben")]
    assert standings == [Standing.FIRST_TIME, Standing.NEW_KEY, Standing.NEW_KEY]


def test_one_friend_cannot_pass_for_another(friends):
    friends.meet("Cat", OTHER)
    found = friends.meet("Ben", OTHER)
    assert (found.standing, found.friend.name, found.namesake.name) == (
        Standing.NEW_KEY,
        "Cat",
        "Ben",
    )


def test_another_name_settles_it(friends):
    friends.meet("Ben", OTHER)
    with pytest.raises(NoSuchFriend, match=fingerprint(OTHER)[:8]):
        friends.find("Ben")
    second = friends.find(fingerprint(OTHER)[:4].upper())
    with pytest.raises(NameTaken):
        friends.rename(second, "BEN")
    friends.rename(second, "Ben K")
    assert [friends.meet("Ben", key).friend.name for key in (BEN, OTHER)] == ["Ben", "Ben K"]
    standings = [friends.recognise("Ben", key).standing for key in (BEN, OTHER, THIRD)]
    assert standings == [Standing.KNOWN, Standing.KNOWN, Standing.NEW_KEY]


def test_so_does_saying_that_it_is_the_same_person(friends):
    friends.keep_secrets(BEN, [SECRET])
    friends.meet("Ben", OTHER)
    friends.keep_secrets(OTHER, [b"new", b"old"])
    ben = friends.join(friends.with_key(OTHER), friends.with_key(BEN))
    assert friends.all() == [ben]
    assert (ben.key, ben.secrets) == (OTHER, (b"new", b"old"))
    assert {friends.meet("Ben", key).standing for key in (BEN, OTHER)} == {Standing.KNOWN}
    friends.keep_secrets(BEN, [SECRET])
    assert friends.find("ben").fingerprints == (fingerprint(BEN), fingerprint(OTHER))


def test_a_renamed_friends_own_name_is_still_guarded(friends):
    friends.rename(friends.find("Ben"), "Dad")
    for count in range(40):
        friends.meet(f"Ben {count}", BEN)
    assert len(friends.find("Dad").aliases) <= 16
    assert {friends.recognise(name, OTHER).standing for name in ("Ben", "Dad")} == {
        Standing.NEW_KEY
    }


def test_the_default_name_is_nobodys(friends):
    assert {friends.meet("Player", key).standing for key in (OTHER, THIRD)} == {Standing.FIRST_TIME}
    assert friends.meet("Cat", OTHER).standing is Standing.KNOWN
    assert friends.with_key(OTHER).name == "Cat"


def test_our_own_key_is_no_friend(friends):
    assert friends.meet("Ben", Home.locate().identity().public).standing is Standing.OWN
    assert len(friends.all()) == 1


def test_a_forgotten_friend_leaves_no_secret(friends):
    friends.keep_secrets(BEN, [SECRET])
    assert SECRET.hex() in Home.locate().friends_path.read_text()
    assert "secrets" not in repr(friends.all())
    friends.forget(friends.find("Ben"))
    friends.keep_secrets(BEN, [SECRET])
    assert SECRET.hex() not in Home.locate().friends_path.read_text()
    assert friends.recognise("Ben", BEN).standing is Standing.FIRST_TIME


def test_changes_made_at_once_are_all_kept(friends):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: friends.meet(f"Guest {n}", bytes([n]) * 32), range(8)))
    assert len(friends.all()) == 9


def test_the_first_releases_keys_are_known_and_take_their_names_from_the_logs():
    home = Home.locate()
    ben, nameless = resigned(0), resigned(0, seed=1, names=("Aki", "Player"))
    bot = resigned(0, seed=2, names=("Aki", "Normal bot"))
    for table in (ben, nameless, bot):
        store(table, met=False)
    known = {"ben": [ben.header.players[1].fingerprint], "ß".casefold() * 32: [fingerprint(THIRD)]}
    (home.path / "known.json").write_text(json.dumps(known))
    friends = Friends(home)
    assert [friend.name for friend in friends.all()] == ["Ben", "s" * 32, "Player"]
    assert friends.meet("Веn", OTHER).standing is Standing.NEW_KEY
    assert friends.meet("Ben", ben.identities[1].public).standing is Standing.KNOWN
    assert friends.meet("S" * 32, THIRD).standing is Standing.KNOWN
    assert friends.with_key(THIRD).name == "S" * 32


@pytest.mark.parametrize("name", ["known.json", "friends.json"])
@pytest.mark.parametrize(
    "text",
    ["", "[]", "null", '{"ben": "ab"}', '{"version": 1, "friends": [{}]}', "[" * 9999],
    ids=lambda text: text[:20],
)
def test_a_damaged_list_is_found_before_anybody_is_invited(name, text):
    home = Home.locate()
    home.path.mkdir()
    (home.path / name).write_text(text)
    with pytest.raises(DamagedHome, match=name):
        check_ready(home)
    assert (home.path / name).read_text() == text


def test_a_later_releases_list_is_left_alone(friends):
    Home.locate().friends_path.write_text('{"version": 2}')
    with pytest.raises(NewerHome):
        friends.meet("Ben", BEN)


def test_a_home_that_cannot_be_written_is_found_too(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    home = Home(shutil.copytree(ROOT / "tests/fixtures/home-v1", Home.locate().path))
    check_ready(home)
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(CannotWrite, match="No space left"):
        check_ready(home)


@pytest.mark.parametrize(
    ("name", "typed"),
    [("İpek", "ipek"), ("Işıl", "ISIL"), ("Zoë", "zoe"), ("さくら", "サクラ"), ("O’Neil", "oneil")],
    ids=ascii,
)
def test_a_typed_name_is_folded_as_a_search_is_but_the_warning_is_not(friends, name, typed):
    friends.meet(name, OTHER)
    assert friends.find(typed).name == friends.find_to_play(typed).name == name
    with pytest.raises(NoSuchFriend):
        friends.find_to_play(typed[:-1])
    assert friends.meet(typed, THIRD).standing is Standing.FIRST_TIME
    assert (friends.find_to_play(typed).name, friends.find_to_play(name).name) == (typed, name)


def test_a_name_that_folds_to_nothing_is_not_everybodys(friends):
    friends.meet("...", OTHER)
    assert friends.find("...").name == "..."
    with pytest.raises(NoSuchFriend):
        friends.find("-")


def test_if_several_fit_the_player_is_asked_or_told(friends):
    friends.meet("Zoë", OTHER), friends.meet("Zoé", THIRD)
    with pytest.raises(NoSuchFriend, match=rf"{fingerprint(OTHER)[:8]} \(Zoë\), .* \(Zoé\)"):
        friends.find_to_play("zoe")
    asking = Friends(Home.locate(), lambda typed, found: found[1])
    assert (asking.find_to_play("zoe").name, asking.find_to_play("ben").name) == ("Zoé", "Ben")


def test_the_relay_where_we_last_met_is_kept(friends, home):
    for url in ("https://one.test", "https://two.test/koikoi", "https://bad.test/$(x)"):
        friends.note_relay(BEN, url)
    friends.note_relay(OTHER, "https://one.test")
    assert [friend.relay for friend in friends.all()] == ["https://two.test/koikoi"]
    friends.meet("Ben", OTHER)
    ben, new = friends.all()
    assert friends.join(new, ben).relay == "https://two.test/koikoi"
    # Release 1.1 refuses any later version, and a backup with it.
    assert json.loads(home.friends_path.read_bytes())["version"] == 1
