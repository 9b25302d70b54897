"""The page as static files, for any host that can give it an origin of its own."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from koikoi_net.browser import document, offline, runtime, site
from koikoi_net.browser.serving import SCRIPT_POLICY
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import ENGLISH, languages, speaking
from koikoi_net.transport.errors import BadAddress
from koikoi_net.transport.invite import COPY_PAGE
from koikoi_net.transport.urls import parse_relay, parse_url
from koikoi_net.viewer.readers import CONTENT_POLICY


def export_page(folder: Path, typed_relay: str | None) -> str | None:
    """Returns the relay as the copy names it. The runtime is fetched if it is missing."""
    relay = None if typed_relay is None else _relay(typed_relay)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        hint = "name a new or empty folder, so that no file of another version stays in it"
        raise Failure(f"{folder} is not an empty folder", hint, Exit.USAGE)
    if not runtime.is_fetched():
        runtime.fetch()
    for name, content in _files(relay):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return relay


def _relay(typed: str) -> str:
    hint = "give a koikoi-server's address, such as https://koikoi.example.org"
    try:
        relay = parse_relay(typed)
    except BadAddress as error:
        raise Failure(f"--relay cannot be used: {error}", hint, Exit.USAGE) from None
    if ":" in (urlsplit(relay).hostname or ""):
        raise Failure("a page's policy cannot name an IPv6 address as --relay", hint, Exit.USAGE)
    return relay


def _files(relay: str | None) -> Iterator[tuple[str, bytes]]:
    """The pages come last, so an export that fails leaves none that lacks a file."""
    version, files = site.release()
    yield from files.items()
    yield from ((name, path.read_bytes()) for name, path in site.runtime_files().items())
    yield site.VERSION_FILE, version.encode()
    pages = dict(_pages(relay))
    yield offline.WORKER, offline.service_worker(["./", *pages]).encode()
    yield from ((name, text.encode()) for name, text in pages.items())


def _pages(relay: str | None) -> Iterator[tuple[str, str]]:
    """A static host cannot choose a language, so each has its own files."""
    plays, checkers = (
        {tag: f"{name}.{tag}.html" for tag in languages()} for name in ("play", "verify")
    )
    for tag in languages():
        manifest = f"manifest.{tag}.json"
        shared = {"policy": _policy(relay), "app": (manifest, offline.WORKER)}
        with speaking(tag):
            about = offline.manifest(COPY_PAGE)
            play = site.page(relay=relay, alternates=plays, checker=checkers[tag], **shared)
            checker = document.render_checker(
                checkers, play=plays[tag], **site.checker(""), **shared
            )
        yield from ((manifest, about), (plays[tag], play), (checkers[tag], checker))
        if tag == ENGLISH:
            yield from (("verify.html", checker), (COPY_PAGE, play), ("index.html", play))


def _policy(relay: str | None) -> str:
    socket = " " + parse_url(relay).origin.replace("http", "ws", 1) if relay else ""
    return f"{CONTENT_POLICY}; {SCRIPT_POLICY}; connect-src 'self'{socket}"
