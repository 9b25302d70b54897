"""The page with its server stopped, and as an exported copy."""

import re
import subprocess

from playwright.sync_api import expect

from koikoi_net.protocol.verify import verify_log
from koikoi_net.wording.verdicts import headline
from tests.support.browser import part, press
from tests.support.computers import BOT
from tests.support.dropping import choose, files_of_every_verdict
from tests.support.nginx import static_host
from tests.support.play_page import assert_one_valid_log, phones
from tests.support.server import COMMAND, running_server

KEPT = "[data-part=offline]"


def test_after_one_visit_practice_and_checking_need_no_server(browser):
    with phones(browser, service_workers="allow") as new_phone:
        page, lost = (phone := new_phone()).page, []
        with running_server() as server:
            phone.open(f"{server.url}/play").sees(KEPT)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.on("requestfailed", lambda wish: lost.append(wish.url))

        page.reload()
        phone.choose_rules()
        press(page, "Practise")
        page.keyboard.press("Escape")  # the lesson
        phone.play().finished_log()
        page.locator(".slip").get_by_role("button", name="Review").click()
        phone.sees("[data-screen=review] [data-part=findings]")
        assert lost == []

        page.goto(f"{server.url}/verify")
        files = files_of_every_verdict()
        choose(page, *files.values())
        cards = dict(zip(files, page.locator(".result").all(), strict=True))
        for name, data in files.items():
            expect(cards[name]).to_contain_text(headline(verify_log(data)))
        expect(part(cards["forked"], "headline")).to_contain_text(
            re.compile(r"^Fork: .* one here and one in 0\.koikoi")
        )
        expect(part(page, "review-tab")).to_be_visible()
        assert lost == []


def test_an_exported_copy_plays_a_terminal_through_a_relay(browser, terminal, tmp_path):
    no_runtime = {"KOIKOI_CACHE": str(tmp_path / "cache")}
    with running_server(env=no_runtime) as relay, static_host(tmp_path / "copy") as copy:
        export = [*COMMAND, "export-page", tmp_path / "copy", "--relay", relay.url]
        subprocess.run(export, check=True)
        with phones(browser, [relay.url], service_workers="allow", locale="zh-TW") as new_phone:
            phone = new_phone().open(f"{copy}/")
            phone.page.wait_for_url(f"{copy}/play.zh-Hant.html")
            phone.sees(KEPT)
            link = phone.host()
            assert link.startswith(f"{copy}/play.html#")
            guest = terminal.koikoi("join", link, "--yes", *BOT)
            log = assert_one_valid_log(terminal, phone.play(), guest)

            phone.page.goto(f"{copy}/verify.html")
            choose(phone.page, log)
            phone.sees(".result.valid")
            expect(phone.page.get_by_role("button", name="Publish")).to_have_count(0)
