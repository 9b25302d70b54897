"""What a browser or a program sends to the replay server."""

from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from fuzz.target import Target
from koikoi_net.language import languages
from tests.support.archives import checked, in_process, opened, store

PATHS = ("/", "/players", "/api/matches")


def request(folder: Path) -> Target:
    """A line each for the query, `Accept-Language`, and a typed id or key. None may give a 5xx."""
    stack = ExitStack()
    archive = stack.enter_context(opened(folder / "archive.sqlite"))
    ids = [store(archive, name) for name in ("valid-steps", "valid-awkward-names")]
    key = checked("valid-steps").summary["fingerprints"][0]
    client = stack.enter_context(in_process(archive))

    def run(data: bytes) -> None:
        query, language, typed, *_ = [*data.split(b"\n"), b"", b""]
        paths = [f"/{kind}/{quote(typed, '')}" for kind in ("m", "players", "api/players")]
        for path in paths if typed else PATHS:
            answer = client.get(
                f"{path}?{quote(query, '=&%+')}",
                headers={
                    "accept": "text/html",
                    "accept-language": language.decode("latin-1").encode(),
                },
                follow_redirects=False,
            )
            assert answer.status_code < 500
            assert answer.headers.get("content-language", "en") in languages()
            assert "<fuzz" not in answer.text or "json" in answer.headers["content-type"]

    seeds = [
        "search=aki&search=ベン<fuzz>&since=2026-03-14&until=2126-03-14T18:30%2B09:00\nja,en;q=0.5",
        f"player=Aki&key={key}&limit=1&cursor=1790000000-{ids[0]}&before=1\nzh-TW;q=1, *;q=0",
        f"search=https://example.org/m/{ids[1]}&page=2&lang=zh-Hans",
        f"key={key}&opponent={key[:8]}…&result=won&from=2126-03-14T00:00-03:30&to=2026-03-14",
        f"search=Aki vs Ben&key={key[:8]}",
        f"\n\n{ids[0][:6]}",
        f"page=1\nen\n{key}",
    ]
    return Target(run, [seed.encode() for seed in seeds], stack.close)
