"""A home in the browser: its matches and friends, its backup, and what an earlier page stored."""

from contextlib import ExitStack
from pathlib import Path

from koikoi_net.storage.friend_file import read_friends
from koikoi_net.storage.home import Home
from tests.support.computers import BOT, ONE_ROUND, Computer, finished_log
from tests.support.play_page import assert_one_valid_log
from tests.support.server import running_server

WORDS = "moon viewing 月見"


def home_of(computer):
    return Home(Path(computer.variables["KOIKOI_HOME"]))


def run(computer, *arguments):
    computer.variables["KOIKOI_PASSPHRASE"] = WORDS
    program = computer.python("-m", "koikoi_net", *arguments)
    assert program.wait() == 0, program.output


def saved_by(phone, selector):
    with phone.page.expect_download() as saving:
        phone.press(selector)
    return saving.value.path()


def test_a_backup_goes_to_a_browser_and_back_and_a_friend_meets_it_by_name(new_phone, tmp_path):
    with ExitStack() as stack:
        url = stack.enter_context(running_server("--database", tmp_path / "db.sqlite3")).url
        old, new, ben = (Computer(stack, tmp_path / name) for name in ("old", "new", "ben"))
        run(old, "config", "name", "Aki")
        run(old, "config", "token", "a-secret-token")
        host = old.koikoi("host", "--relay", url, *ONE_ROUND, *BOT)
        invite = host.event("invite")["invite"]
        first = finished_log(host, ben.koikoi("join", invite, "--yes", "--name", "Ben", *BOT))
        run(old, "backup", tmp_path / "from-terminal")

        phone = new_phone().open(f"{url}/play")
        page = phone.page
        phone.press("[data-backup]")
        phone.sees("[data-part=site]", url.removeprefix("http://"))
        page.set_input_files("[name=backup]", tmp_path / "from-terminal")
        page.fill("[data-part=opening] [name=passphrase]", WORDS)
        phone.press("[data-part=opening] button")
        phone.press("[data-part=restore]")
        phone.press("[data-drawer=restoring] [data-home]")
        assert not any(b"a-secret-token" in content for content in phone.stored().values())
        assert len(page.workers) == 1  # scrypt's has ended

        # Neither says where: each remembers the relay.
        waiting = ben.koikoi("play", "Aki", "--name", "Ben", *BOT)
        phone.sees("[data-part=nearest]", "Ben")
        phone.press("[data-part=nearest] button")
        second = assert_one_valid_log(ben, phone.play(), waiting)
        phone.press(".slip.ending [data-home]")

        phone.press("[data-backup]")
        for field in ("passphrase", "again"):
            page.fill(f"[data-part=saving] [name={field}]", WORDS)
        phone.press("[data-part=saving] button")
        run(new, "restore", saved_by(phone, "[data-drawer=saved] [data-part=save]"))
        logs = {path.read_bytes() for path in home_of(new).matches_folder.glob("*.koikoi")}
        assert logs == {first, second}
        assert home_of(new).identity().public == home_of(old).identity().public
        assert (home_of(new).config().name, home_of(new).config().token) == ("Aki", None)
        finished_log(new.koikoi("play", "Ben", *BOT), ben.koikoi("play", "Aki", *BOT))
        assert [friend.name for friend in read_friends(home_of(ben))] == ["Aki"]
