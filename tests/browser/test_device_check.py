"""Checking in the reader's own browser, on a server that has the runtime."""

import gzip
import json

import pytest
from playwright.sync_api import expect
from sqlalchemy import select, update

from koikoi_net.viewer.embedded import MAX_PAGE
from replay_server.archive.schema import replays
from tests.support.archives import checked, opened, store
from tests.support.browser import PUBLIC, part, press, watch
from tests.support.dropping import choose, drop
from tests.support.matches import vector
from tests.support.play_page import require_runtime
from tests.support.server import running_server


@pytest.fixture(autouse=True)
def runtime():
    require_runtime()


def test_a_file_is_checked_with_no_token_and_nothing_is_sent_until_publish(page):
    with running_server("--upload-token", "sesame", "--public-url", PUBLIC) as server:
        asked = []
        page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
        page.goto(f"{server.url}/koikoi/verify")
        expect(page.locator(".drop")).to_contain_text("as honest as whoever served this page")
        long, short, large = (page.locator(".result").nth(number) for number in range(3))

        choose(page, vector("valid-twelve-rounds"), vector("valid-lucky-four"))
        drop(page, b"!", padding=MAX_PAGE)
        bar = long.get_by_role("progressbar", name="Checking every signature")
        page.wait_for_function(
            """(bar) => {
                const isUnderWay = bar.value > 0 && bar.parentNode.textContent.includes("Checking");
                if (isUnderWay) bar.parentNode.nextElementSibling.click();
                return isUnderWay;
            }""",
            arg=part(long, "bar").element_handle(),
        )
        expect(long).to_contain_text("You cancelled it")
        expect(bar).to_be_hidden()
        expect(short).to_contain_text("Valid.")
        expect(large).to_contain_text("it is larger than the limit of 16 MiB")
        expect(part(page, "review-tab")).to_be_visible()
        expect(part(page, "checked-by")).to_contain_text("This device checked the log")
        short.get_by_label("Unlisted").press("Enter")
        short.get_by_label("Unlisted").check()
        assert asked == []

        press(page, "Publish this match")
        page.get_by_label("upload token").fill("sesame")
        page.keyboard.press("Enter")
        link = f"{PUBLIC}/m/{checked('valid-lucky-four').id}"
        expect(short).to_contain_text(f"Published, and unlisted: {link}")
        choose(page, vector("valid-lucky-four"))
        press(page, "Publish this match")
        expect(page.locator(".result").last).to_contain_text(f"already here, unlisted: {link}")

        page.reload()  # after which the token is not asked for again
        choose(page, vector("valid-lucky-pairs"))
        press(page, "Publish this match")
        expect(page.locator(".result")).to_contain_text("Published:")


def test_a_stored_replay_that_disagrees_with_its_log_is_exposed(page, site, database):
    def check():
        watch(page, f"{site}/m/{match_id}")
        shown = part(page, "fingerprints").text_content()
        press(page, "Check it on this device")
        expect(part(page, "checked-by")).to_contain_text("This device checked the log")
        expect(part(page, "about")).to_contain_text("as honest as whoever served this page")
        return shown, part(page, "fingerprints").text_content()

    with opened(database) as archive:
        match_id = store(archive, "valid-steps")
        served, drawn = check()
        assert served == drawn
        expect(page.locator(".result.valid h2")).to_contain_text("Valid.")

        with archive.engine.begin() as connection:
            replay = json.loads(gzip.decompress(connection.scalar(select(replays.c.document))))
            replay["players"].reverse()
            forged = gzip.compress(json.dumps(replay).encode())
            connection.execute(update(replays).values(document=forged))
    served_now, drawn_now = check()
    assert (served_now != served, drawn_now) == (True, drawn)
    expect(page.locator(".result.invalid h2")).to_contain_text("not what the match's log says")
    expect(page.get_by_text("Verified by this server")).to_have_count(0)
