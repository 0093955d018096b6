"""Markdown and Jupyter notebooks as HTML. What MyST, MkDocs, Pandoc and mdBook add to CommonMark is rewritten first."""

import html
import json
import re
from collections.abc import Iterator

from cmarkgfm import cmark

from prereq.ingest.textbooks.documents.limits import UnreadableError, too_deep
from prereq.ingest.textbooks.documents.maths import FORMULA, from_tex, script

_FRONT_MATTER = re.compile(r"\A\s*---\n(?=[\w#])((?:.*\n){1,300}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TITLE = re.compile(r"^title:[ \t]*[\"']?([^\s>|].*?)[\"']?$", re.MULTILINE)
_FENCE = re.compile(r"([ \t>]*)(`{3,}(?=[^`]*$)|~{3,}|:{3,})[ \t]*(.*)")
_DIRECTIVE = re.compile(r"\{([\w:-]+)[^}]*\}\s*(.*)")
_CALLOUT = re.compile(r"( *)(?:!!!|\?\?\?\+?|===) +(?=[\w\"])([\w-]*)[^\"]*(?:\"(.*)\")?")
_OPTION = re.compile(r"\s*:[\w-]+:(\s.*)?")
# A label, a comment, or an order to include something. Nothing is included.
_NOT_TEXT = re.compile(r"\([\w:./ -]+\)=|% .*|\+\+\+.*|\[TOC\]|\s*--8<--.*|\s*#\|.*|\s*(?:> )?\{:.*\}|\\newpage")
_ADDITION = re.compile(
    r"(?:\{(?P<role>[\w:-]+)\})?(?P<code>(?P<ticks>`{1,3})(?P<inside>[^`\n]{1,500})(?P=ticks))"
    r"|\{\{[#<][^{}\n]{1,300}\}\}|\{%[^{}\n]{1,300}%\}"
    r"|(?<=[\s)\]*])\{:? ?(?:[#.][A-Za-z][^{}\n]{0,200}|-|\w+=[^{}\n]{0,200})\}"
    r"|(?<=\w)(?P<sign>[~^])(?P<script>[\w+-]{1,9})(?P=sign)"
    rf"|(?P<formula>{FORMULA.pattern})"
)
_CODE_DIRECTIVES = {"code", "code-block", "code-cell", "sourcecode", "python", "r", "julia", "bash", "sql"}
_UNREAD_DIRECTIVES = {"raw", "eval-rst", "include", "literalinclude", "bibliography", "index", "mermaid", "contents"}
# Named in a sentence and never closed, one of these would take in all that follows.
_SWALLOWING = ("title", "script", "style", "textarea", "iframe", "plaintext")
_OPTIONS = cmark.Options.CMARK_OPT_UNSAFE | cmark.Options.CMARK_OPT_FOOTNOTES  # raw HTML is kept, for the reader


def from_markdown(text: str) -> str:
    title = None
    if found := _FRONT_MATTER.match(text):
        text, title = text[found.end() :], _TITLE.search(found[1])
    body = cmark.markdown_to_html_with_extensions(_common_mark(text), _OPTIONS, ["table"])
    for tag in _SWALLOWING:
        body = body if f"</{tag}" in body else body.replace(f"<{tag}>", f"&lt;{tag}>")
    return f"<title>{html.escape(title[1])}</title><main>{body}" if title else f"<main>{body}"


def from_notebook(data: bytes) -> str:
    """Its text and its code, without outputs."""
    try:
        cells = [
            (cell["cell_type"], "".join(cell["source"]), str(cell.get("metadata", {}).get("tags")).replace("_", "-"))
            for cell in json.loads(data)["cells"]
        ]
    except RecursionError as error:
        raise too_deep() from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UnreadableError("is damaged, or older than notebook format 4. Save it again from Jupyter") from error
    # Each cell is rendered alone, as Jupyter does, so that a fence left open ends with it.
    parts = [
        f"<pre>{html.escape(source)}</pre>" if kind == "code" else from_markdown(source).replace("<main>", "", 1)
        for kind, source, tags in cells
        if "'remove-cell'" not in tags and "'remove-input'" not in tags
        if kind != "raw" or _FRONT_MATTER.fullmatch(source)
    ]
    return f"<main>{''.join(parts)}"


def _common_mark(text: str) -> str:
    parts: list[str] = []
    prose: list[str] = []
    for line, is_code in _lines(text):
        if is_code:
            parts += [_ADDITION.sub(_rewritten, "\n".join(prose))] * bool(prose)
            parts += [] if "{{#" in line or line.startswith("#|") else [line]
            prose = []
        else:
            prose.append(line)
    parts.append(_ADDITION.sub(_rewritten, "\n".join(prose)))
    return "\n".join(parts).replace("\0", "").encode(errors="replace").decode()


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is code. Directives and callouts become boxes of HTML."""
    fences: list[tuple[str, str]] = []  # those that are open, each with its directive or "code"
    indent = 0  # of the text in MkDocs' callouts
    has_options = False
    for line in text.split("\n"):
        while indent and line.strip() and not line.expandtabs(4).startswith(" " * indent):
            indent -= 4
            yield "\n</aside>\n", False
        line = line.expandtabs(4)[indent:] if indent else line
        fence, inside = _FENCE.fullmatch(line), fences[-1][1] if fences else None
        if has_options := has_options and bool(_OPTION.fullmatch(line)):
            continue
        if fence and fences and not fence[3] and fence[2].startswith(fences[-1][0]):
            fences.pop()
            yield (line, True) if inside == "code" else (f"\n</{_tag(inside or '')}>\n", False)
        elif inside == "code":
            yield line, True
        elif fence:
            directive = _DIRECTIVE.fullmatch(fence[3])
            name = directive[1] if directive else "div" if fence[2][0] == ":" else "code"
            has_options = bool(directive)
            if name in _CODE_DIRECTIVES and fence[2][0] != ":":
                fences.append((fence[2], "code"))
                yield fence[1] + fence[2], True
            else:
                fences.append((fence[2], name))
                yield _opening(name, directive[2] if directive else ""), False
        elif inside == "toctree" and line.strip():
            yield f'<li><a href="{html.escape(line.rpartition("<")[2].strip(" >"))}"></a></li>', False
        elif inside == "glossary" and line.strip():
            yield line.strip().removeprefix(": ") if line[0] in " \t:" else f"\n**{line.strip()}**:", False
        elif inside == "math":
            yield from_tex(line), False
        elif (callout := _CALLOUT.match(line)) and not callout[1]:
            indent += 4
            yield _opening("note", callout[3] or callout[2].capitalize()), False
        elif not _NOT_TEXT.fullmatch(line):
            yield line, False


def _tag(directive: str) -> str:
    if directive in _UNREAD_DIRECTIVES:
        return "template"
    return {"toctree": "nav", "div": "div", "glossary": "div", "math": "div"}.get(directive, "aside")


def _opening(directive: str, argument: str) -> str:
    title = "" if directive in ("figure", "image") else argument
    title = f"Exercise: {title}".strip(": ") if directive == "exercise" else title
    return f"\n<{_tag(directive)}>\n\n{title}\n"


def _rewritten(found: re.Match[str]) -> str:
    if found["formula"]:
        formula = from_tex(found["a"] or found["b"] or found["c"] or found["d"])
        return re.sub(r"[*_`<\[#]", r"\\\g<0>", formula)
    if found["script"]:
        return script(found["script"], 1 if found["sign"] == "^" else -1)
    if not found["role"]:
        return found["code"] or ""
    text = found["inside"].partition(" <")[0]
    if found["role"] in ("term", "dfn"):
        return f"<dfn>{html.escape(text)}</dfn>"
    is_label = text == found["inside"] and found["role"].startswith(("cite", "ref", "numref", "eq"))
    return "" if is_label else from_tex(text) if found["role"] == "math" else f"`{text}`"
