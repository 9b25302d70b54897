"""The page that plays, in Chromium: what it downloads, how soon it answers, and its memory.

It needs `koikoi-server fetch-runtime`, npm for a bare Pyodide, and Linux for the memory. Name some
of `PARTS` to run only those.
"""

import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.unit import report
from koikoi_net.browser import runtime
from tests.support.browser import chromium
from tests.support.commands import BOT, processes
from tests.support.play_page import Phone, in_engine, phones
from tests.support.server import Server, running_server
from tests.support.tunnel import tunnel_to

ROUNDS = 12
RUNS = 3
REMATCHES = 2
# In seconds. A match takes a fraction of this, even on a busy machine.
HUNG = 900

# Notes when each message leaves the engine, and cuts short the pauses that are for a person's eyes.
SPY = """
window.heard = [];
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    window.began = performance.now();
    this.addEventListener("message", ({ data }) => {
      if (!data.message) return;
      const { show, frame } = JSON.parse(data.message);
      window.round = frame?.round ?? window.round;
      heard.push({ show, at: performance.now(), isPaid: Boolean(frame?.result) });
    });
  }
};
const later = setTimeout;
window.setTimeout = (action, delay = 0) => later(action, delay > 100 ? delay / 20 : delay);
window.next = () => document.querySelector("main [data-next]:not([aria-disabled])");
window.playUntil = (last) => {
  clearInterval(window.playing);
  window.playing = setInterval(() => (round < last || document.querySelector(".slip .primary"))
    && next()?.click(), 15);
};"""
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
postMessage(null);"""
START_BARE = """() => new Promise((resolve) => {
  const began = performance.now();
  new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now() - began);
})"""
# From a press to the end of the next frame that is painted.
TAP = """(control) => new Promise((resolve) => {
  const began = performance.now();
  control.click();
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
})"""


@contextmanager
def spied(browser: Browser, **settings: object) -> Iterator[Phone]:
    with phones(browser, device_scale_factor=2, **settings) as new_phone:
        phone = new_phone()
        phone.page.context.set_default_timeout(HUNG * 1000)
        phone.page.add_init_script(SPY)
        yield phone


def first(phone: Phone, show: str | None = None, count: int = 1) -> float:
    """The milliseconds from the worker's start to that message, once so many have come."""
    found = f"heard.filter((said) => said.show === ({json.dumps(show)} ?? said.show))[{count - 1}]"
    return float(until(phone, f"{found} && {found}.at - began"))


def until(phone: Phone, condition: str) -> object:
    deadline = time.monotonic() + HUNG
    while not (value := phone.page.evaluate(f"() => {condition}")):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.2)
    return value


def downloads(browser: Browser, server: Server) -> None:
    with tunnel_to(server.port) as tunnel, spied(browser, service_workers="allow") as phone:
        sizes = []
        for _ in range(2):
            phone.page.goto("about:blank")
            before = tunnel.downloaded
            first(phone.open(f"{tunnel.url}/play"))
            phone.page.wait_for_timeout(3000)  # for what is kept for playing offline
            sizes.append(tunnel.downloaded - before)
    report("a first visit", f"{sizes[0] / 1e6:.2f} MB", "7.5 MB", sizes[0] <= 7.5e6)
    report("a later visit", f"{sizes[1] / 1e3:.0f} kB", "none of the runtime", sizes[1] < 1e5)

    with tunnel_to(server.port) as tunnel, spied(browser) as phone:
        phone.page.context.route(re.compile(r"/runtime-|python\.tar"), lambda route: None)
        phone.open(f"{tunnel.url}/play").press("[data-open=help]")
        phone.sees("[data-drawer=help] progress")
        phone.page.wait_for_timeout(1000)
        sent = tunnel.downloaded
        phone.page.context.unroute_all(behavior="ignoreErrors")
    report("all that shows while the engine loads", f"{sent / 1e3:.0f} kB", "200 kB", sent <= 2e5)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass


@contextmanager
def bare_pyodide() -> Iterator[str]:
    """The address of the pinned Pyodide as npm gives it."""
    with tempfile.TemporaryDirectory() as scratch:
        runtime.download(Path(scratch))
        folder = Path(scratch, "node_modules", "pyodide")
        (folder / "bare.js").write_text(BARE_WORKER)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
            threading.Thread(target=server.serve_forever).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}/"
            finally:
                server.shutdown()


def start(browser: Browser, server: Server) -> None:
    ours, bare = [], []
    with bare_pyodide() as url:
        for _ in range(RUNS):
            with spied(browser) as phone:
                ours.append(first(phone.open(f"{server.url}/play")))
            with phones(browser) as new_phone:
                bare.append(new_phone().open(url).page.evaluate(START_BARE))
    ratio = median(ours) / median(bare)
    figure = f"{median(ours):.0f} ms, {ratio:.2f} times a bare Pyodide's {median(bare):.0f} ms"
    report("engine ready", figure, "1.4 times", ratio <= 1.4)


def taps(browser: Browser, server: Server) -> None:
    times = defaultdict(list)
    with spied(browser, reduced_motion="no-preference") as phone:
        page = phone.open(f"{server.url}/play").page
        phone.choose_rules(ROUNDS)
        phone.press("[data-part=practise]")
        phone.press("dialog [data-next]")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        while len(times["during a deal"]) < RUNS:
            until(phone, "Boolean(next())")
            control = page.evaluate_handle("() => next()")
            is_dealing = control.evaluate("(control) => Boolean(control.closest('.slip'))")
            times["during a deal" if is_dealing else "on a card"].append(control.evaluate(TAP))
    for what, taken in times.items():
        figure = f"{median(taken):.0f} ms, and at worst {max(taken):.0f} ms"
        report(f"a tap {what}, throttled 4 times", figure, "100 ms", median(taken) <= 100)


def deal_between_terminals(url: str) -> float:
    """From a round's payment to the next round's first turn, in milliseconds."""
    with tempfile.TemporaryDirectory() as folder, processes() as run:
        flags = ["--relay", url, "--rounds", ROUNDS, "--set", "lucky_hands=off", *BOT]
        host = run("host", *flags, home=Path(folder, "host"))
        invite = host.event("invite")["invite"]
        run("join", invite, "--yes", *BOT, home=Path(folder, "guest"), stdout=subprocess.DEVNULL)
        times = [(json.loads(line)["event"], time.monotonic()) for line in host.stdout]
    return 1000 * median(
        b - a for (was, a), (now, b) in pairwise(times) if (was, now) == ("round", "turn")
    )


def matches(browser: Browser, server: Server) -> None:
    """Two tabs play through their screens. The guest reloads, so the host's memory is measured."""
    between_terminals = deal_between_terminals(server.url)
    with spied(browser) as host:
        link = host.open(f"{server.url}/play").host(ROUNDS)
        hosts_processes = renderers(browser)
        with spied(browser) as guest:
            guest.join(link).hand()
            host.page.evaluate("() => playUntil(Infinity)")
            guest.page.evaluate(f"() => playUntil({ROUNDS})")
            until(guest, f"round === {ROUNDS} && Boolean(document.querySelector('.hand .pick'))")
            deals(host, between_terminals)
            reload(guest)
            guest.page.evaluate("() => playUntil(Infinity)")
            sizes = []
            for number in range(1 + REMATCHES):
                for player in (host, guest) if number else ():
                    player.press("[data-part=rematch]")
                first(host, "ending", 1 + number)
                host.sees(".slip.ending")
                host.page.request_gc()
                sizes.append(max(map(megabytes, hosts_processes & renderers(browser))))
    report("memory after twelve rounds", f"{sizes[0]:.0f} MB", "250 MB", sizes[0] <= 250)
    later = ", ".join(f"{size:.0f}" for size in sizes[1:])
    report("memory after rematches", f"{later} MB", "flat", sizes[-1] <= 1.1 * sizes[0])


def deals(phone: Phone, between_terminals: float) -> None:
    frames = [said for said in phone.page.evaluate("heard") if said["show"] == "frame"]
    deal = median(b["at"] - a["at"] for a, b in pairwise(frames) if a["isPaid"] > b["isPaid"])
    ratio = deal / between_terminals
    figure = f"{deal:.0f} ms, {ratio:.1f} times the {between_terminals:.0f} ms of terminals"
    report("a deal between browsers", figure, "4 times", ratio <= 4)


def reload(phone: Phone) -> None:
    log = next(data for path, data in phone.stored().items() if path.endswith(".koikoi"))
    phone.page.reload()
    shown = until(phone, "document.querySelector('.hand [data-card]') && performance.now()")
    ready = first(phone) + phone.page.evaluate("began")
    figure = f"by {shown:.0f} ms, and the engine at {ready:.0f} ms"
    report("the stored table after a reload", figure, "before the engine", shown < ready)
    move = first(phone, "ask") - first(phone)
    check = in_engine(
        phone.page,
        "import time\nfrom koikoi_net.protocol.verify import verify_log\n"
        "began = time.monotonic()\nverify_log(bytes.fromhex(log))\n"
        "result = 1000 * (time.monotonic() - began)",
        log=log.hex(),
    )
    figure = f"{move:.0f} ms, {move / check:.2f} times the log's check of {check:.0f} ms"
    report("a move after a reload in round twelve", figure, "1.3 times", move <= 1.3 * check)


def renderers(browser: Browser) -> set[int]:
    running = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {process["id"] for process in running if process["type"] == "renderer"}


def megabytes(process: int) -> float:
    """A tab's process holds its worker too. What processes share is counted in proportion."""
    rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
    return int(re.findall(r"Pss: +(\d+)", rollup)[0]) * 1024 / 1e6


PARTS = {part.__name__: part for part in (downloads, start, taps, matches)}


def main() -> None:
    with running_server() as server, chromium() as browser:
        for name in sys.argv[1:] or PARTS:
            PARTS[name](browser, server)


if __name__ == "__main__":
    main()
