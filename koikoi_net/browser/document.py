"""The page's HTML."""

import json
from typing import Any


def render(files: str, config: dict[str, Any], fetch_command: str | None, **options: Any) -> str:
    return (
        fetch_command
        or f'<script type="application/json" id="engine-config">{json.dumps(config)}</script>'
    )
