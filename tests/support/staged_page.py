"""The real page in a browser, with a `SimulatedDesk` in place of its worker. It needs no server."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from koikoi_net.browser import document, site
from koikoi_net.browser.serving import PAGE_POLICY
from koikoi_net.language import speaking
from tests.support.server import PATIENCE

# Playwright answers for it, so nothing is dialled.
ADDRESS = "http://localhost/koikoi/play"
PHONE = {"width": 390, "height": 664}

# `held` keeps the commands back, as an engine that is still loading does.
_ENGINE = """
export function startEngine(handlers) {
  let done = window.held ? new Promise((release) => (window.release = release)) : Promise.resolve();
  window.engine = handlers;
  const pass = async (command) => (await toPresenter(command)).forEach(handlers.onMessage);
  return {
    send: (command) => (window.answered = done = done.then(() => pass(command))),
    isOutdated: async () => false,
  };
}"""
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Stage:
    def __init__(self, page, desk):
        self.page, self.desk, self.options = page, desk, {}
        self.served = {}  # by path

    def open(self, fragment="", *, held=False, address=ADDRESS, **options):
        self.options = options
        self.page.add_init_script(f"window.held = {str(held).lower()}")
        self.page.goto(address + fragment)

    def sit(self, **options):
        """Open the page on the desk's match, where it stands."""
        self.open(**options)
        self.happen(lambda: self.desk.resume("a-match"))

    def happen(self, action):
        """Have the desk do something that the page did not ask for."""
        self.settle()
        self.page.evaluate("posted => posted.forEach(engine.onMessage)", self.desk.do(action))

    def settle(self):
        """Wait until every command so far has been answered."""
        self.page.evaluate("() => window.answered")

    def serve(self, route):
        url, (version, files) = urlsplit(route.request.url), site.release()
        path = url.path.removeprefix("/koikoi/")
        if path == "play":
            self.desk.language = parse_qs(url.query).get("lang", [self.desk.language])[0]
            with speaking(self.desk.language):
                html = document.render(f"{site.FILES}/{version}", {}, **self.options)
            self.served[path] = html.encode()
            headers = {"content-security-policy": PAGE_POLICY}
            route.fulfill(body=html, content_type="text/html; charset=utf-8", headers=headers)
        else:
            self.served[path] = files[path]
            body = _ENGINE if path.endswith("engine/client.js") else files[path]
            route.fulfill(body=body, content_type=_TYPES[path.rpartition(".")[2]])


@contextmanager
def staged(browser, desk, **settings):
    """Fails on a script's error, or on anything that the page's policy blocks."""
    usual = {"viewport": PHONE, "reduced_motion": "reduce", "has_touch": True}
    context = browser.new_context(**(usual | settings))
    context.set_default_timeout(PATIENCE * 1000)
    stage, faults = Stage(context.new_page(), desk), []

    def on_console(said):
        if said.type == "error" and not said.text.startswith("Failed to load resource"):
            faults.append(said.text)

    context.route("**/*", stage.serve)
    context.expose_function("toPresenter", desk.receive)
    stage.page.on("pageerror", lambda error: faults.append(error.stack))
    stage.page.on("console", on_console)
    try:
        yield stage
    finally:
        context.close()
        assert not faults, faults
