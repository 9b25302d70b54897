"""The Jinja environment of every page, on the server and in one file."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from koikoi_net import language
from koikoi_net.safe_text import printable

# The sheets that a page with the viewer needs, after `theme` and `site`.
STYLES = ("cards", "felt", "stage", "board", "overlays", "controls", "scores", "review", "fairness")


def environment(*packages: str) -> Environment:
    """Finds templates in these packages, then in the viewer. It renders in the spoken language.

    A message is markup, and its `%(name)s` fields are escaped.
    """
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(name) for name in (*packages, "koikoi_net.viewer")]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.install_gettext_callables(  # type: ignore[attr-defined]  # the extension adds it
        language._, language.ngettext, newstyle=True, pgettext=language.pgettext
    )
    templates.policies["ext.i18n.trimmed"] = True
    templates.globals.update(spoken=language.spoken, VIEWER_STYLES=STYLES)
    templates.filters.update(printable=printable)
    return templates
