"""The pages that people read: the archive, a match, and the check of a dropped file."""

from pathlib import Path

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

_HERE = Path(__file__).parent


def routes(settings: object) -> list[BaseRoute]:
    return [Mount("/static", StaticFiles(directory=_HERE / "static"))]
