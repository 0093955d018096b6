"""The explorer's page. A release's holds its data and loads nothing; the served one asks the API for the same data."""

import base64
import hashlib
from pathlib import Path

import jinja2
import msgspec
from markupsafe import Markup

from prereq.serve.explorer.data import read_collection, read_evidence
from prereq.serve.guide.release import Release
from prereq.serve.guide.words import STATUS
from prereq.text import names

ASSETS = Path(__file__).parent / "assets"
# They are joined into one script, each after those whose constants it uses.
_SCRIPTS = [
    *("dom", "names", "search", "graph", "readings", "layout", "source", "address", "picker", "finder"),
    *("lessons", "ticks", "picture", "steps", "path", "item", "part", "evidence", "overview", "quality", "session"),
    *("share", "editor", "dialogs", "review", "history", "chat", "main"),
]
_STYLES = ["page", "controls", "overview", "item", "path", "picture", "quality", "editor", "chat", "print"]
SPELLING = {
    "characters": names.CHARACTERS,
    "tidying": names.TIDYING,
    "accents": names.ACCENTS,
    "inflections": names.INFLECTIONS,
}


def write_page(release: Path) -> None:
    (release / "explorer.html").write_text(render_page(release), encoding="utf-8", newline="\n")


def render_page(folder: Path) -> str:
    """`folder` is a release in today's format."""
    release = Release(folder)
    with release.connection:
        graphs = map(release.graph, release.collections)
        data = [(_embed(read_collection(release, graph)), _embed(read_evidence(release, graph))) for graph in graphs]
    return _render({"isServed": False, "collections": release.collections}, data, connects_to="'none'")


def render_served_page() -> str:
    return _render({"isServed": True}, [], connects_to="'self'")


def _render(about: dict[str, object], data: list[tuple[Markup, Markup]], connects_to: str) -> str:
    script = "\n".join((ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    style = "\n".join((ASSETS / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    policy = (
        f"default-src 'none'; img-src data:; form-action 'none'; base-uri 'none'; connect-src {connects_to}; "
        f"script-src {_allow(script)}; style-src {_allow(style)}"
    )
    template = jinja2.Environment(loader=jinja2.FileSystemLoader(ASSETS), autoescape=True).get_template("page.html")
    return template.render(
        about=_embed(about | {"spelling": SPELLING, "statuses": STATUS}),
        data=data,
        script=script,
        style=style,
        policy=policy,
    )


def _embed(value: object) -> Markup:
    """JSON that cannot end the script element which holds it."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))


def _allow(source: str) -> str:
    """With this in its security policy, a browser runs that text and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
