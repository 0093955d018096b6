"""Finds a concept's article with MediaWiki's search, and grades the other results as the paper does."""

import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from tqdm import tqdm

from prereq.core.cache import cached, fingerprint
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.ingest.clickstream import web
from prereq.ingest.clickstream.titles import canonical

VERSION = 1
STEP = "searches"

_RESULTS = 5
_ANCESTOR_LEVELS = 2
_TITLES_PER_REQUEST = 50
_MAX_CONTINUATIONS = 50


def relevances(home: Home, url: str, names: list[str]) -> dict[str, dict[str, float]]:
    """Per name, the results in order: 1 for the first, 0.5 for one that shares a category with it, else 0."""
    found = {}
    with web.client() as client:
        api = _Api(client, url)
        for name in tqdm(names, "Searching Wikipedia", delay=1):
            folder = cached(home.step(STEP, fingerprint(VERSION, url, name)), partial(_search, api, name))
            found[name] = json.loads((folder / "results.json").read_text())
    return found


def _search(api: "_Api", name: str, out: Path) -> None:
    results = api.search(name)
    categories = [api.ancestors(title) for title in results] if len(results) > 1 else []
    grades = [1.0, *(0.5 if own & categories[0] else 0.0 for own in categories[1:])]
    (out / "results.json").write_text(json.dumps(dict(zip(map(canonical, results), grades, strict=False))))


class _Api:
    def __init__(self, client: httpx.Client, url: str) -> None:
        self.client, self.url = client, url
        self.parents: dict[str, set[str]] = {}

    def search(self, name: str) -> list[str]:
        """The page that the name redirects to, if any, then the search results."""
        # Without its punctuation and capitals, a name cannot act as an operator such as insource: or NOT.
        words = " ".join("".join(sign if sign.isalnum() else " " for sign in name.lower()).split())[:250]
        if not words:
            return []
        title = name.replace("|", " ").replace("#", " sharp")[:250]
        named = self._query(titles=title, redirects=1, prop="pageprops", ppprop="disambiguation")
        exact = [
            page["title"]
            for page in named.get("query", {}).get("pages", [])
            if page.get("ns") == 0 and "pageid" in page and "pageprops" not in page
        ]
        hits = self._query(list="search", srsearch=words, srnamespace=0, srlimit=_RESULTS, srprop="")
        return list(dict.fromkeys(exact + [hit["title"] for hit in hits.get("query", {}).get("search", [])]))

    def ancestors(self, title: str) -> set[str]:
        """An article's categories, and two levels of theirs."""
        found, level = set(), {title}
        for _ in range(1 + _ANCESTOR_LEVELS):
            self._fetch_parents(level)
            level = {parent for page in level for parent in self.parents[page]}
            found |= level
        return found

    def _fetch_parents(self, pages: Iterable[str]) -> None:
        unknown = sorted(set(pages) - self.parents.keys())
        self.parents |= {page: set() for page in unknown}
        for start in range(0, len(unknown), _TITLES_PER_REQUEST):
            titles = "|".join(unknown[start : start + _TITLES_PER_REQUEST])
            position: dict[str, str] = {}
            for _ in range(_MAX_CONTINUATIONS):
                # Hidden categories record upkeep, and nearly all articles share one.
                answer = self._query(titles=titles, prop="categories", clshow="!hidden", cllimit="max", **position)
                for page in answer.get("query", {}).get("pages", []):
                    self.parents.setdefault(page["title"], set()).update(c["title"] for c in page.get("categories", []))
                if not (position := answer.get("continue", {})):
                    break

    def _query(self, **parameters: str | int) -> dict[str, Any]:
        parameters |= {"action": "query", "format": "json", "formatversion": 2}
        response = web.patiently(self.url, lambda: self.client.get(self.url, params=parameters).raise_for_status())
        try:
            answer = response.json()
        except ValueError as error:
            raise UserError(f"{self.url} did not answer in JSON. Check clickstream.search_url.") from error
        if "error" in answer:
            raise UserError(f"{self.url} refused a search: {answer['error']}")
        return answer
