"""The two files that let a browser install the page, and keep it for when there is no network."""

import json
from collections.abc import Iterable

from koikoi_net.browser import site
from koikoi_net.language import _, pgettext, spoken

# It can answer only for its own folder, so it lies beside the page.
WORKER = "service-worker.js"

_FELT = "#17423a"


def service_worker(pages: Iterable[str]) -> str:
    """`pages` are the addresses to keep beside the versioned files, from the page's folder."""
    version, files = site.release()
    kept = {"version": version, "lasting": [*files, *site.runtime_files()], "changing": [*pages]}
    script = f"{site.own_files()}/page/js/offline/worker.js"
    return f"self.kept = {json.dumps(kept, indent=1)};\nimportScripts({json.dumps(script)});\n"


def manifest(start: str) -> str:
    """In the spoken language. `start` is the page's address."""
    icon = f"{site.own_files()}/page/icon.png"
    about = {
        "name": pgettext("the game", "Koi-Koi"),
        "description": _("The hanafuda game for two. No account, and nothing to install."),
        "lang": spoken(),
        "start_url": start,
        "scope": "./",
        "display": "standalone",
        "theme_color": _FELT,
        "background_color": _FELT,
        "icons": [
            {"src": icon, "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}
        ],
    }
    return json.dumps(about, indent=1)
