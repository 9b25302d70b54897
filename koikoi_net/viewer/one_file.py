"""A replay as one page, which works from disk and can fetch nothing."""

import json
import zlib
from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup

from koikoi_net.bots.review import Review
from koikoi_net.game.records import Record
from koikoi_net.language import _
from koikoi_net.protocol.verdict import Verdict
from koikoi_net.viewer import assets
from koikoi_net.viewer.document import record_document, replay_document
from koikoi_net.viewer.embedded import embedded
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.isolation import isolated
from koikoi_net.viewer.templating import STYLES, environment
from koikoi_net.wording.rules import rules_title
from koikoi_net.wording.verdicts import started_at


def page_of_log(data: bytes, verdict: Verdict, review: Review | None = None) -> bytes:
    """`verdict` is the one on `data`, which must be readable."""
    log = verdict.log
    assert log
    terms = f"{rules_title(log.header.rules)} · {started_at(log)}"
    return _page(replay_document(verdict, review), data, f"{log.header.id}.koikoi", terms)


def page_of_record(record: Record, review: Review | None = None) -> bytes:
    data = json.dumps(record.to_json(), ensure_ascii=False).encode()
    terms = rules_title(record.match.rules)
    return _page(record_document(record, review), data, "record.json", terms)


def _page(document: Json, match: bytes, file_name: str, terms: str) -> bytes:
    host, guest = (player["name"] for player in document["players"])
    script, style = assets.script("file-page"), assets.style(("theme", "site", *STYLES))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    packed = zlib.compress(json.dumps(document, separators=(",", ":")).encode())
    page = environment().get_template("one_file.html")
    return page.render(
        root=None,
        replay=document,
        signed=document["verdict"] != "record",
        title=isolated(_("{host} vs {guest}").format(host=host, guest=guest), (host, guest)),
        terms=terms,
        resigned=document["resigned"],
        match=embedded(match),
        file_name=file_name,
        packed=b64encode(packed).decode(),
        policy=policy,
        logo=assets.picture_address("icon"),
        script=Markup(script),
        style=Markup(style),
        sprites=Markup(assets.picture("cards") + assets.picture("icons")),
    ).encode()


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
