"""The OpenAPI document as a page. FastAPI's own would load its scripts from another site."""

from pathlib import Path
from typing import Any

import jinja2


def render_docs(document: dict[str, Any]) -> str:
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    return environment.get_template("docs.html").render(document)
