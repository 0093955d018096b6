"""Writes the explorer: one HTML file that holds its data, style and code, and loads nothing."""

import base64
import hashlib
from pathlib import Path

import jinja2

from prereq.serve.explorer.graphs import read_graphs
from prereq.serve.live import fetch, open_release

_ASSETS = Path(__file__).parent / "assets"
# They are joined into one script, each after those that it uses.
_SCRIPTS = ["dom", "graph", "layout", "picture", "search", "panel", "quality", "main"]
_STYLES = ["page", "picture", "panel", "quality"]


def write_page(database: Path, out: Path) -> None:
    with open_release(database) as connection:
        release = fetch(connection, "select id, strftime(created_at, '%-d %B %Y') as day from release")[0]
        graphs = read_graphs(connection)
    script = "\n".join((_ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    style = "\n".join((_ASSETS / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_ASSETS), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    page = environment.get_template("page.html").render(
        release=release,
        graphs=graphs,
        script=script,
        style=style,
        policy=f"default-src 'none'; img-src data:; script-src {_allow(script)}; style-src {_allow(style)}",
    )
    out.write_text(page, encoding="utf-8", newline="\n")


def _allow(source: str) -> str:
    """With this in its security policy, a browser runs that text and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
