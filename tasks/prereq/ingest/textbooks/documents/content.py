"""Find what a person would read in a page: not its navigation, scripts, hidden text or notebook outputs."""

from itertools import islice

from prereq.ingest.textbooks.documents.document import Link
from prereq.ingest.textbooks.documents.markup import Element, text_of

_TAGS = {
    *("head", "title", "script", "style", "noscript", "template", "iframe", "object", "embed", "svg", "canvas"),
    *("audio", "video", "nav", "footer", "dialog", "button", "select", "textarea", "rt", "rp", "del"),
}
_ROLES = {
    *("navigation", "banner", "contentinfo", "search", "dialog", "toolbar", "menu"),
    *("toc", "landmarks", "page-list", "pagebreak", "noteref", "backlink"),
}
# Classes and ids, as the usual generators and themes write them.
_NAVIGATION = {
    *("toc", "table-of-contents", "toctree-wrapper", "navbar", "navbox", "breadcrumb", "breadcrumbs", "prev-next-area"),
    *("headerlink", "anchor-link", "mw-editsection", "sr-only", "visually-hidden", "screen-reader-text", "onlyprint"),
    *("linenos", "lineno", "footnote-ref", "footnote-backref", "footnote-reference", "md-content__button"),
}
_OUTPUTS = {"cell_output", "cell-output", "nboutput", "output_wrapper", "jp-outputarea", "jp-inputprompt", "prompt"}
# These may also name a part of the text, so they count only in a page that does not say where its text is.
_SURROUNDINGS = {"header", "footer", "sidebar", "menu", "nav", "navigation", "navheader", "navfooter", "comments"}
_KINDS = {
    **dict.fromkeys(["cover", "titlepage", "halftitlepage", "copyright-page", "imprint", "dedication"], "front_matter"),
    **dict.fromkeys(["foreword", "preface", "acknowledgments", "contributors", "colophon"], "front_matter"),
    **dict.fromkeys(["bibliography", "credits"], "front_matter"),
    **dict.fromkeys(["practices", "assessments", "assessment"], "exercises"),
    **{kind: kind for kind in ("glossary", "index", "answers")},
}


def main_part(root: Element) -> Element | None:
    """The element that a page marks as its own text."""
    marked = root.xpath("//main[not(@hidden)] | //*[@role='main']")
    articles = (marked[0] if marked else root).xpath(".//article[not(ancestor::article)]")
    around = marked[0] if marked else root.find("body")
    if len(articles) == 1 and around is not None:
        holds_the_title = articles[0].find(".//h1") is not None
        if holds_the_title and len(text_of(articles[0])) > (0 if marked else 0.3) * len(text_of(around)):
            return articles[0]
    return marked[0] if marked else None


def is_skipped(element: Element, is_in_main: bool) -> bool:
    if element.tag in _TAGS:
        return True
    if not is_in_main and element.tag == "header":
        return element.getparent().tag == "body" and element.find(".//nav") is not None
    if not (given := element.attrib) or element.tag == "body":
        return False
    if given.get("hidden", "until-found") != "until-found" or given.get("aria-hidden") == "true":
        return True
    names = set(given.get("class", "").lower().split())
    if not _ROLES.isdisjoint(_roles(element)) or not _NAVIGATION.isdisjoint(names) or not _OUTPUTS.isdisjoint(names):
        return True
    # A section's id is made from its title, so it may be any word.
    names.add(name := given.get("id", "").lower() if element.tag in ("div", "td", "ul", "aside") else "")
    is_beside = name == "toc" or (not is_in_main and not _SURROUNDINGS.isdisjoint(names))
    return is_beside and "section" not in names and (element.tag == "aside" or _is_slight(element))


def marked_kind(element: Element) -> str | None:
    return next((_KINDS[role] for role in _roles(element) if role in _KINDS), None)


def links_in(root: Element) -> list[Link]:
    """Its links to other files: those in lists, with the depth as their level, then the next page or else the rest."""
    links = []
    linked = set()  # the items that lead somewhere. One that only labels a group adds no level
    for anchor in root.iter("a"):
        if is_local(href := anchor.get("href", "").strip()) and not href.startswith("#"):
            linked.update((items := list(anchor.iterancestors("li")))[:1])
            links.append(Link(len(linked.intersection(items)), text_of(anchor), href))
        elif href == "#" and "current" in anchor.get("class", ""):
            linked.update(islice(anchor.iterancestors("li"), 1))
    following = [Link(1, "", str(href)) for href in root.xpath("(//a | //link)[contains(@rel, 'next')]/@href")[:1]]
    return [link for link in links if link.level] + (
        following or [link._replace(level=1) for link in links if not link.level]
    )


def is_local(href: str) -> bool:
    return bool(href) and ":" not in href.partition("#")[0].partition("/")[0] and not href.startswith("//")


def _roles(element: Element) -> list[str]:
    return f"{element.get('role', '')} {element.get('epub:type', '')}".replace("doc-", "").split()


def _is_slight(element: Element) -> bool:
    """Whether it is mostly links, or a line or two that is no heading."""
    size = len(text_of(element))
    is_short = size < 300 and not element.xpath(".//h1 | .//h2 | .//h3") and element.tag not in ("h1", "h2", "h3")
    return is_short or sum(len(text_of(anchor)) for anchor in element.iter("a")) > 0.4 * size
