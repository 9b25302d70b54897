"""Verifying twelve rounds at `/verify` in Chromium, beside `koikoi verify`.

It needs `koikoi-server fetch-runtime`. The browser's time is that of all its processes, from the
choice of the file to the verdict, once Python has started.
"""

import time
from statistics import median

from playwright.sync_api import CDPSession

from benchmarks.release import current
from benchmarks.unit import report
from benchmarks.verify import TWELVE_ROUNDS, verify
from tests.support.browser import chromium
from tests.support.dropping import choose
from tests.support.play_page import require_runtime
from tests.support.server import running_server

RUNS = 5
# A tap that is answered later than this feels stuck.
_FROZEN_MS = 200
_NOTE_LONG_TASKS = """() => {
  window.longest = 0;
  const note = (tasks) => {
    for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
  };
  new PerformanceObserver(note).observe({ type: "longtask" });
}"""
# A selector would be sought again on every frame, at the browser's expense.
_UNTIL = """(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) && resolve();
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
  look();
})"""


def processor_seconds(session: CDPSession) -> float:
    return sum(each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"])


def main() -> None:
    require_runtime()
    natives, checks, reviews, pauses = [], [], [], []
    with running_server() as server, chromium() as browser:
        session = browser.new_browser_cdp_session()
        for _ in range(RUNS):
            natives.append(verify(current(), TWELVE_ROUNDS).cpu_seconds)
            page = browser.new_page(service_workers="block")
            page.goto(f"{server.url}/verify")
            choose(page, b"")
            page.evaluate(_UNTIL, ".result.unreadable")
            page.evaluate(_NOTE_LONG_TASKS)
            before = processor_seconds(session)
            page.set_input_files("[type=file]", TWELVE_ROUNDS)
            page.evaluate(_UNTIL, ".result.valid")
            checks.append(processor_seconds(session) - before)
            judged = time.monotonic()
            pauses.append(page.evaluate("longest"))
            page.evaluate(_UNTIL, "[data-part=review-tab]")
            reviews.append(time.monotonic() - judged)
            page.close()
    check, native = median(checks), median(natives)
    figure = f"{check:.2f} s, {check / native:.2f} times the terminal's {native:.2f} s"
    report("verify in Chromium, processor time", figure, "2.5 times", check <= 2.5 * native)
    pause = max(pauses)
    report("the page's longest pause", f"{pause:.0f} ms", f"{_FROZEN_MS} ms", pause <= _FROZEN_MS)
    print(f"       The review then takes {median(reviews):.1f} s.")


if __name__ == "__main__":
    main()
