"""A home in the browser: its matches and friends, its backup, and what an earlier page stored."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from koikoi_net.storage.friend_file import read_friends
from koikoi_net.storage.home import Home
from koikoi_net.viewer.embedded import unwrap_page
from tests.support.browser_fixture import DATABASE, stored_files
from tests.support.computers import BOT, ONE_ROUND, Computer, finished_log
from tests.support.play_page import assert_one_valid_log
from tests.support.server import running_server
from tests.support.simulated_desk import SimulatedDesk
from tests.support.staged_page import ADDRESS, staged

WORDS = "moon viewing 月見"
# As version 1 made it, whatever the page's own scripts now do.
_INSTALL = """async ({ version, state, files }) => {
  const opening = indexedDB.open("koikoi:/koikoi/", version);
  opening.onupgradeneeded = () => {
    const stored = opening.result.createObjectStore("files", { keyPath: "path" });
    for (const file of files)
      stored.put({ ...file, content: Uint8Array.from(atob(file.content), (c) => c.charCodeAt(0)) });
    opening.result.createObjectStore("state").put(state.home, "home");
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}"""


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


def test_what_the_first_page_stored_opens_with_all_that_was_in_it(new_phone, site):
    phone = new_phone().open(f"{site}/api/server")
    phone.page.evaluate(_INSTALL, DATABASE)
    log = stored_files()["matches/338e5bedc0f79117.host.koikoi"]

    phone.open(f"{site}/play").sees("[data-part=nearest]", "Ben")
    phone.press("[data-part=matches] li:first-child button")
    assert "invite=XTCNEHHNJ4S0V5C26ae7112c" in phone.sees("[data-screen=invite] [data-part=link]")
    phone.press("[data-screen=invite] [data-home]")

    phone.press("[data-part=toMatches]")
    phone.press("[data-part=list] li:last-child button")
    assert saved_by(phone, "[data-part=log]").read_bytes() == log
    phone.press("[data-drawer=match] [data-part=share]")
    assert unwrap_page(saved_by(phone, "[data-drawer=match] [data-part=save]").read_bytes()) == log
    phone.press("[data-part=replay]")
    phone.sees(".own-replay .board [data-card]")
    assert phone.page.locator(".own-replay .board").bounding_box()["y"] < 100
    phone.press(".own-replay [data-part=back]")

    phone.press("[data-part=list] li:first-child button")
    phone.press("[data-part=resume]")
    assert phone.play_until_asked() == ["3-2", "3-3", "5-1", "6-1", "6-4", "7-3", "8-3"]

    phone.press("[data-open=menu]")
    phone.press("[data-drawer=menu] [data-home]")
    phone.press("[data-part=toMatches]")
    phone.press("[data-part=list] li:last-child button")
    phone.page.click("[data-drawer=match] [data-part=publish]")
    publish = phone.page.get_by_role("button", name="Publish")
    expect(publish).to_be_enabled()
    published = f"{site}/api/matches/338e5bedc0f79117/log"
    assert phone.page.request.get(published).status == 404
    publish.click()
    phone.sees(".result", "Published")
    assert phone.page.request.get(published).body() == log


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"served_by_opponent": True}, "your opponent's computer"),
        ({"address": ADDRESS.replace("localhost", "play.test")}, "over plain HTTP"),
    ],
)
def test_a_page_that_others_could_alter_is_handed_no_key(browser, options, cause):
    with staged(browser, SimulatedDesk()) as stage:
        stage.open(**options)
        stage.page.get_by_role("button", name="Backup", exact=True).click()
        expect(stage.page.get_by_text("You cannot restore")).to_contain_text(cause)
        expect(stage.page.get_by_text("You cannot restore")).to_be_visible()
        expect(stage.page.locator("[type=file]")).to_be_hidden()
