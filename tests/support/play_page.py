"""The page that plays, in a real browser, and the Python in its worker."""

import json

from koikoi_net.browser import runtime
from tests.support.needs import require

_RUN_PYTHON = """async ([code, given]) => {
  const { python } = await import(new URL("python.js", location.href));
  return python.runPython(code, { globals: python.toPy({ given }) });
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
