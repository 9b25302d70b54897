"""The page that plays, in a real browser, and the Python in its worker."""

import json
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from koikoi_net.browser import runtime
from tests.support.needs import require
from tests.support.server import PATIENCE, wait_until

_RUN_PYTHON = """async ([code, given]) => {
  const { python } = await import(new URL("python.js", location.href));
  return python.runPython(code, { globals: python.toPy({ given }) });
}"""
_STORED = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const database = await done(indexedDB.open(`koikoi:${new URL(".", location.href).pathname}`));
  const records = await done(database.transaction("files").objectStore("files").getAll());
  database.close();
  const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return records.sort((a, b) => a.revision - b.revision).map((r) => [r.path, hex(r.content)]);
}"""
_HAS_PYTHON = 'async () => Boolean((await import(new URL("python.js", location.href))).python)'


def require_runtime():
    require(runtime.is_fetched(), "the page's runtime: run koikoi-server fetch-runtime")


def worker_of(page):
    """Once its Python has started."""
    while not (page.workers and page.workers[0].evaluate(_HAS_PYTHON)):
        page.wait_for_timeout(100)
    return page.workers[0]


def in_engine(page, code, **given):
    """Run `code` in the page's own Python, with `given` as its variables. It sets `result`."""
    program = f"import json\nglobals().update(json.loads(given))\n{code}\njson.dumps(result)"
    return json.loads(worker_of(page).evaluate(_RUN_PYTHON, [program, json.dumps(given)]))


class Phone:
    """A player at the page. It needs only `goto` and `evaluate`, so any of the browsers will do."""

    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)
        return self

    def sees(self, selector, text=""):
        """Wait until it is on the screen, with that text in it. Returns all its text."""
        found = f"""() => {{
          const failed = document.documentElement.dataset.failed;
          const trouble = document.querySelector("[data-screen=trouble]:not([hidden])");
          const shown = [...document.querySelectorAll({json.dumps(selector)})].find(
            (node) => node.getClientRects().length && node.textContent.includes({json.dumps(text)}),
          );
          if (shown) return {{ text: shown.value ?? shown.textContent }};
          const isEnding = /trouble|fail/.test({json.dumps(selector)});
          return (failed || (trouble && !isEnding)) && {{ wrong: failed ?? trouble.textContent }};
        }}"""
        seen = wait_until(lambda: self._look(found), f"{selector} {text}")
        assert "text" in seen, f"waiting for {selector}: {seen['wrong']}"
        return seen["text"]

    def _look(self, function):
        time.sleep(0.1)  # or the looking takes the time that the engine needs
        return self.page.evaluate(function)

    def press(self, selector):
        selector += ":not([aria-disabled])"
        self.sees(selector)
        self.page.evaluate(f"() => document.querySelector({json.dumps(selector)}).click()")

    def choose_rules(self, rounds=1):
        self.sees("[data-screen=home]")
        self.page.evaluate(f"""() => {{
          const {{ elements }} = document.querySelector("[data-drawer=rules] form");
          elements.rounds.value = {rounds};
          elements.lucky_hands.value = "off";
          elements.rounds.dispatchEvent(new Event("input", {{ bubbles: true }}));
        }}""")

    def host(self, rounds=1):
        """Returns the link."""
        self.choose_rules(rounds)
        self.press("[data-part=host]")
        return self.sees("[data-screen=invite] [data-part=link]")

    def join(self, link):
        self.open(link).press("[data-screen=invited] [data-next]")
        return self

    def play(self, *, moves=None):
        """Go on pressing whatever moves the match on; with `moves`, only so many hand cards."""
        self.page.evaluate(f"""() => {{
          let left = {json.dumps(moves)} ?? Infinity;
          clearInterval(window.playing);
          window.playing = setInterval(() => {{
            const controls = [...document.querySelectorAll("[data-next]")];
            const next = controls.findLast((control) => control.getClientRects().length);
            if (!next || next.hasAttribute("aria-disabled")) return;
            if (next.matches(".hand [aria-pressed=false]") && --left < 0) clearInterval(playing);
            else next.click();
          }}, 100);
          window.movesLeft = () => left;
        }}""")
        return self

    def play_until_asked(self, moves=0):
        """Returns the hand, when it is this player's turn after so many moves."""
        self.play(moves=moves)
        self.sees("[data-screen=table]")
        wait_until(lambda: self._look("() => movesLeft() < 0"), "this player's turn")
        return self.hand()

    def hand(self):
        self.sees(".hand [data-card]")
        cards = "[...document.querySelectorAll('.hand [data-card]')]"
        return sorted(self.page.evaluate(f"() => {cards}.map((card) => card.dataset.card)"))

    def finished_log(self):
        """Wait for the end of the match, and return the log that the browser has stored."""
        self.sees(".slip.ending")
        logs = [data for path, data in self.stored().items() if path.endswith(".koikoi")]
        return logs[-1]

    def stored(self):
        """The files in its IndexedDB, the last written last."""
        records = self.page.evaluate(_STORED)
        return {path: bytes.fromhex(content) for path, content in records}


@contextmanager
def phones(browser, relays=(), **settings):
    """Gives a function that makes a `Phone`: a new one, or another tab of the one given.

    Fails on a script's error, and on a request to any host but the page's own and `relays`.
    """
    require_runtime()
    usual = {"viewport": {"width": 390, "height": 664}, "reduced_motion": "reduce"}
    usual["service_workers"] = "block"  # which would answer for the routes that tests stand in for
    faults = []

    def note_address(page, url):
        allowed = [urlsplit(address).netloc for address in (page.url, *relays)]
        if allowed[0] and urlsplit(url).netloc not in allowed and "://" in url:
            faults.append(url)

    with ExitStack() as stack:

        def make(beside=None):
            context = beside.page.context if beside else browser.new_context(**usual | settings)
            stack.callback(context.close)
            context.set_default_timeout(PATIENCE * 1000)
            phone = Phone(page := context.new_page())
            page.on("pageerror", faults.append)
            page.on("request", lambda wish: note_address(page, wish.url))
            page.on("websocket", lambda socket: note_address(page, socket.url))
            page.on("console", lambda said: said.type == "error" and print(said.text))
            return phone

        yield make
    assert faults == []


def assert_one_valid_log(computer, *players):
    """Wait for phones and programs to finish a match, and have `koikoi verify` judge it."""
    logs = {
        player.finished_log()
        if isinstance(player, Phone)
        else Path(player.event("result")["log"]).read_bytes()
        for player in players
    }
    assert len(logs) == 1
    with TemporaryDirectory() as folder:
        (path := Path(folder, "match.koikoi")).write_bytes(log := logs.pop())
        verifying = computer.python("-m", "koikoi_net", "verify", path)
        assert verifying.wait() == 0, verifying.output
    return log
