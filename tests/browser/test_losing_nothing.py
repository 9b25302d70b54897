"""What phones do to a page, and what they must come back to."""

import json

import pytest

from tests.support.computers import BOT, ONE_ROUND
from tests.support.matches import ROOT
from tests.support.play_page import assert_one_valid_log, worker_of
from tests.support.server import running_server, wait_until
from tests.support.tunnel import tunnel_to

TROUBLE = "[data-screen=trouble]"

# Notes how durably each write to a match was asked for, and fails it once `isFull`.
SPY = """() => {
  self.asked = [];
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (record, ...more) {
    if (record.path?.startsWith("matches/")) {
      if (self.isFull) throw new DOMException("", "QuotaExceededError");
      asked.push(this.transaction.durability);
    }
    return put.call(this, record, ...more);
  };
}"""
FILL_STORE = """(records) => new Promise((resolve) => {
  const opening = indexedDB.open("koikoi:/", 1);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore("files", { keyPath: "path" });
    for (const file of records.files) {
      files.put({ ...file, content: Uint8Array.from(atob(file.content), (c) => c.charCodeAt(0)) });
    }
    opening.result.createObjectStore("state").put(records.state, "home");
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


def log_of(phone):
    return next(data for path, data in phone.stored().items() if path.endswith(".koikoi"))


def test_an_invite_outlasts_its_hosts_absence_and_seats_only_one_guest(server, new_phone):
    host = new_phone().open(f"{server.url}/play")
    link = host.host()
    host.page.goto("about:blank")

    guest, dialled = new_phone(), []
    guest.page.on("websocket", dialled.append)
    guest.open(link).sees("html.ready")
    assert (dialled, guest.page.url) == ([], link), "a preview must take no seat"
    guest.press("[data-screen=invited] [data-next]")
    guest.sees("[data-screen=starting] [data-part=status]", "not here")
    assert guest.page.url == link

    assert host.open(f"{server.url}/play").sees("[data-part=link]") == link
    guest.hand()
    assert "#" not in guest.page.evaluate("location.href")
    wait_until(lambda: not any("invites/" in path for path in host.stored()))

    guest.page.close()
    assert "seats one player" in new_phone().join(link).sees(f"{TROUBLE} [data-part=text]")


def test_the_same_cards_after_a_reload_a_closed_tab_a_dead_network_and_a_restart(
    new_phone, terminal
):
    with running_server() as first, tunnel_to(first.port) as tunnel:
        host = terminal.koikoi("host", "--relay", first.url, *ONE_ROUND, *BOT)
        link = host.event("invite")["link"].replace(first.url, tunnel.url)
        phone = new_phone().join(link)
        hand = phone.play_until_asked()

        phone.page.reload()
        assert phone.play_until_asked() == hand

        closed, phone = phone, new_phone(beside=phone)
        closed.page.close()
        assert phone.open(link).play_until_asked() == hand

        tunnel.go_dead()
        with phone.page.expect_websocket(timeout=10_000):  # long before any limit of the link's
            phone.page.evaluate("dispatchEvent(new Event('online'))")

        first.process.terminate()
        first.process.wait()
        with running_server("--port", first.port):
            assert_one_valid_log(terminal, phone.play(), host)


def test_a_move_that_cannot_be_stored_is_not_sent(server, new_phone, terminal):
    host = terminal.koikoi("host", "--relay", server.url, *ONE_ROUND, *BOT)
    phone = new_phone().open(host.event("invite")["link"])
    worker_of(phone.page).evaluate(SPY)
    phone.press("[data-screen=invited] [data-next]")
    hand = phone.play_until_asked()
    assert set(worker_of(phone.page).evaluate("asked")) == {"strict"}

    before = log_of(phone)
    worker_of(phone.page).evaluate("self.isFull = true")
    phone.play().sees("html[data-failed=storage-full]")
    assert log_of(phone) == before

    phone.page.reload()
    assert phone.play_until_asked() == hand, "the host has no move of ours to send back"


def test_the_newest_tab_plays_and_the_other_can_write_nothing(server, new_phone):
    old = new_phone().open(f"{server.url}/play")
    old.choose_rules()
    old.press("[data-part=practise]")
    hand = old.play_until_asked()
    # As if it were frozen, it does not hear of the other tab, and so must find out by writing.
    deaf = "BroadcastChannel.prototype.postMessage = () => {};"
    new = new_phone(beside=old)
    with_worker_prelude(new, deaf)
    assert new.open(f"{server.url}/play").play_until_asked() == hand

    before = old.stored()
    old.play().sees(f"{TROUBLE} [data-part=take-over]")
    assert old.stored() == before

    old.press("[data-part=take-over]")
    new.sees(f"{TROUBLE} [data-part=take-over]")
    assert old.play_until_asked()


def with_worker_prelude(phone, script):
    def prepend(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=script + answer.text())

    phone.page.context.route("**/engine/worker.js", prepend)


def test_blocked_storage_is_named(server, new_phone):
    phone = new_phone()
    with_worker_prelude(
        phone, "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    )
    phone.open(f"{server.url}/play").sees("html[data-failed=storage-blocked]")


def test_a_browser_without_modern_webassembly_is_told_so(server, new_phone):
    phone = new_phone()
    phone.page.add_init_script("WebAssembly.validate = () => false")
    phone.open(f"{server.url}/play").sees("html[data-failed=old-browser]")


def lost(route):
    route.abort()


def sign_in_page(route):
    route.fulfill(body="<h1>Welcome</h1>", content_type="text/html")


@pytest.mark.parametrize(
    ("file", "mishap"),
    [("engine/worker.js", lost), ("pyodide.asm.wasm", sign_in_page), ("python.tar", lost)],
)
def test_a_failed_download_is_named(server, new_phone, file, mishap):
    phone = new_phone()
    phone.page.context.route(f"**/{file}", mishap)
    phone.open(f"{server.url}/play").sees("html[data-failed=download]")


def test_a_match_needs_no_file_of_an_upgraded_server_and_then_the_page_reloads(server, new_phone):
    phone = new_phone().open(f"{server.url}/play")
    phone.sees("html.ready")
    phone.choose_rules()
    phone.press("[data-part=practise]")
    phone.play_until_asked()
    phone.page.context.route("**/play-files/*/**", lambda route: route.fulfill(status=404))
    phone.page.context.route("**/version.txt", lambda route: route.fulfill(body="0" * 16))
    phone.play().finished_log()
    with phone.page.expect_navigation():
        phone.press(".slip.ending [data-home]")


def test_what_the_first_release_of_the_page_stored_still_opens(server, new_phone):
    stored = json.loads((ROOT / "tests/fixtures/browser-store-v1.json").read_bytes())
    phone = new_phone().open(f"{server.url}/healthz")
    phone.page.evaluate(FILL_STORE, stored)
    phone.open(f"{server.url}/play").press("[data-part=matches] li:first-child button")
    assert phone.sees("[data-part=link]").endswith(stored["link"].partition("#")[2])
    phone.press("[data-screen=invite] [data-home]")
    phone.sees("[data-part=matches] li:only-child")
    phone.press("[data-part=matches] button")
    assert phone.play_until_asked() == stored["hand"]
