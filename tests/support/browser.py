"""The system's Chromium, pages for it to look at, and the viewer's parts."""

import shutil
from contextlib import contextmanager

import httpx2
from playwright.sync_api import expect, sync_playwright

from koikoi_net.bots.review import review
from koikoi_net.protocol.verify import verify_log
from koikoi_net.viewer.one_file import page_of_log
from tests.support.needs import require
from tests.support.server import PATIENCE

# What the tests' server gives as its public address. Nothing ever goes there.
PUBLIC = "https://example.org/koikoi"

# Left alone, Chromium calls home.
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@contextmanager
def chromium(launcher=None):
    """Playwright keeps an event loop running in this thread until the block ends."""
    path = shutil.which("chromium")
    require(path, "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=launcher or path, args=_OFFLINE)
        yield browser
        browser.close()


def publish(url, log):
    """Upload a log, and return the address of its page."""
    answer = httpx2.post(f"{url}/api/matches", content=log, timeout=PATIENCE, trust_env=False)
    return f"{url}/m/{answer.raise_for_status().json()['id']}"


@contextmanager
def offline_page(browser):
    """A page with the network off. It fails on an error, a dialog, or a wish for any other file."""
    context = browser.new_context(
        viewport={"width": 1280, "height": 800}, reduced_motion="reduce", offline=True
    )
    context.set_default_timeout(PATIENCE * 1000)
    page, faults = context.new_page(), []
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("request", lambda wish: wish.is_navigation_request() or faults.append(wish.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    context.close()
    assert faults == []


def saved_page(folder, log):
    """Write the one-file replay of a log, and return its address."""
    path, verdict = folder / "match.html", verify_log(log)
    path.write_bytes(page_of_log(log, verdict, review(verdict.log.record())))
    return path.as_uri()


def watch(page, address):
    response = page.goto(address)
    expect(part(page, "says")).not_to_be_empty()
    return response


def part(scope, name):
    return scope.locator(f"[data-part={name}]")


def seat(page, number):
    return page.locator(f"[data-seat='{number}']")


def cards(locator):
    return sorted(locator.locator("[data-card]").evaluate_all("c => c.map(c => c.dataset.card)"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
