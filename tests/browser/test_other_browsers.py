"""Publishing, searching and watching in each engine, behind the manual's HTTPS proxy."""

import json
from contextlib import contextmanager

import pytest

from tests.support.archives import checked
from tests.support.browser import chromium
from tests.support.firefox import firefox
from tests.support.matches import vector
from tests.support.nginx import behind_nginx
from tests.support.server import PATIENCE, running_server, wait_until
from tests.support.webkit import webkit


@contextmanager
def chromium_page():
    with chromium() as browser:
        page = browser.new_page(ignore_https_errors=True)
        page.set_default_timeout(PATIENCE * 1000)
        yield page


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """The server is told nothing of the proxy, so any link that it made itself would be wrong."""
    folder = tmp_path_factory.mktemp("nginx")
    with running_server() as server, behind_nginx(folder, server.url) as proxy:
        yield proxy.url


class Reader:
    """Each method waits for its element. It needs only `evaluate`, which all three drivers have."""

    def __init__(self, page):
        self._page = page

    def _with(self, selector, text, action):
        script = f"""() => {{
            const node = [...document.querySelectorAll({json.dumps(selector)})].find((one) =>
                one.getClientRects().length && !one.closest("[inert]") &&
                one.textContent.includes({json.dumps(text)}));
            return node ? [{action}] : null;
        }}"""
        return wait_until(lambda: self._page.evaluate(script), f"{selector} with {text!r}")[0]

    def sees(self, selector, text=""):
        return self._with(selector, text, "node.textContent")

    def clicks(self, selector, text=""):
        self._with(selector, text, "node.click()")

    def follows(self, selector, text=""):
        self._page.goto(self._with(selector, text, "node.href"))

    def fills(self, selector, value):
        self._with(selector, "", f"node.value = {json.dumps(value)}")

    def submits(self):
        query = "new URLSearchParams(new FormData(node))"
        self._page.goto(self._with("form", "", f"`${{node.action}}?${{{query}}}`"))


@pytest.mark.parametrize(
    ("engine", "name"),
    [(chromium_page, "valid-steps"), (firefox, "valid-misdeal"), (webkit, "valid-resigned")],
    ids=["chromium", "firefox", "webkit"],
)
def test_a_match_is_published_found_and_watched(proxied, engine, name):
    match = checked(name).summary
    with engine() as page:
        reader = Reader(page)
        page.goto(f"{proxied}/verify")
        page.evaluate(f"""() => {{
            const chosen = new DataTransfer(), input = document.querySelector("[type=file]");
            chosen.items.add(new File([new Uint8Array({list(vector(name))})], "match.koikoi"));
            input.files = chosen.files;
            input.dispatchEvent(new Event("change"));
        }}""")
        reader.clicks("button", "Publish this match")
        assert reader.sees(".result a", "/m/") == f"{proxied}/m/{match['id']}"

        page.goto(f"{proxied}/")
        reader.clicks(".search summary")
        reader.fills("[name=search]", " vs ".join(match["players"]).lower())
        reader.fills("[name=from]", "2020-01-01")
        reader.submits()
        reader.sees(".search summary", "2 in use")
        reader.sees(f".matches a[href$='{match['id']}']")

        reader.follows(".masthead a", "Players")
        reader.follows(f".crossed td a[href*='key={match['fingerprints'][0]}']")
        reader.follows(f".matches a[href$='{match['id']}']")
        reader.sees("[data-part=place]", "Round 1, the deal")
        drawn = "() => [...document.querySelectorAll('.board use')].every((u) => u.getBBox().width)"
        wait_until(lambda: page.evaluate(drawn), "the cards' pictures")
        for _ in range(match["rounds"] + 1):
            reader.clicks("[data-part=next-round]")
        reader.sees("[data-part=slip]", " : ".join(map(str, match["totals"])))
        assert reader.sees("[data-part=command]") == f"koikoi verify {proxied}/m/{match['id']}"
