"""Finds a concept's article with MediaWiki's search, and grades the other results as the paper does."""

import json
import logging
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from filelock import FileLock
from tqdm import tqdm

from prereq.core.cache import cached, fingerprint
from prereq.core.code import code_digest
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import web
from prereq.ingest.clickstream.titles import canonical

STEP = "searches"

_RESULTS = 5
_ANCESTOR_LEVELS = 2
_TITLES_PER_REQUEST = 50
_MAX_CONTINUATIONS = 50
# Wikimedia's limits, in requests a minute.
ANONYMOUS_RATE, IDENTIFIED_RATE = 10, 200
LIMITED_HOSTS = (".wikipedia.org",)

log = logging.getLogger(__name__)


def relevances(home: Home, settings: ClickstreamSettings, wiki: str, names: list[str]) -> dict[str, dict[str, float]]:
    """Per name, the results in order: 1 for the first, 0.5 for one that shares a category with it, else 0."""
    url = settings.search_url.replace("{language}", wiki.removesuffix("wiki").replace("_", "-"))
    code = code_digest("ingest/clickstream/search.py")
    folders = {name: home.step(STEP, fingerprint(code, url, name)) for name in names}
    gap = 0.0
    if httpx.URL(url).host.endswith(LIMITED_HOSTS):
        gap = 60 / (IDENTIFIED_RATE if settings.contact else ANONYMOUS_RATE)
        if not settings.contact and (new := sum(not folder.exists() for folder in folders.values())):
            log.warning("Searching for %d names. Set clickstream.contact, and Wikipedia answers 20 times as fast.", new)
    found = {}
    with web.client(settings.contact) as client:
        api = _Api(client, url, partial(_wait_for_turn, home.cache / "last-search", gap))
        for name in tqdm(names, "Searching Wikipedia", delay=1, disable=None):
            folder = cached(folders[name], partial(_search, api, name))
            found[name] = json.loads((folder / "results.json").read_text())
    return found


def _wait_for_turn(stamp: Path, gap: float) -> None:
    """The limit is for all of a home's processes together."""
    with FileLock(stamp.with_suffix(".lock")):
        if stamp.exists():
            time.sleep(min(gap, max(0, stamp.stat().st_mtime + gap - time.time())))
        stamp.touch()


def _search(api: "_Api", name: str, out: Path) -> None:
    results = api.search(name)
    categories = api.ancestors(results) if len(results) > 1 else []
    grades = [1.0, *(0.5 if own & categories[0] else 0.0 for own in categories[1:])]
    (out / "results.json").write_text(json.dumps(dict(zip(map(canonical, results), grades, strict=False))))


class _Api:
    def __init__(self, client: httpx.Client, url: str, wait: Callable[[], None]) -> None:
        self.client, self.url, self.wait = client, url, wait
        self.parents: dict[str, set[str]] = {}

    def search(self, name: str) -> list[str]:
        """The page that the name redirects to, if any, then the search results."""
        # Without its punctuation and capitals, a name cannot act as an operator such as insource: or NOT.
        words = " ".join("".join(sign if sign.isalnum() else " " for sign in name.lower()).split())[:250]
        if not words:
            return []
        title = name.replace("|", " ").replace("#", " sharp")[:250]
        named = {"titles": title, "redirects": 1, "prop": "pageprops", "ppprop": "disambiguation"}
        searched = {"list": "search", "srsearch": words, "srnamespace": 0, "srlimit": _RESULTS, "srprop": ""}
        found = self._query(named | searched).get("query", {})
        pages = found.get("pages", [])
        exact = [page for page in pages if page.get("ns") == 0 and "pageid" in page and "pageprops" not in page]
        return list(dict.fromkeys(page["title"] for page in exact + found.get("search", [])))

    def ancestors(self, titles: list[str]) -> list[set[str]]:
        """Each article's categories, and two levels of theirs. A level is fetched for all articles at once."""
        found: list[set[str]] = [set() for _ in titles]
        levels = [{title} for title in titles]
        for _ in range(1 + _ANCESTOR_LEVELS):
            self._fetch_parents(page for level in levels for page in level)
            levels = [{parent for page in level for parent in self.parents[page]} for level in levels]
            found = [earlier | level for earlier, level in zip(found, levels, strict=True)]
        return found

    def _fetch_parents(self, pages: Iterable[str]) -> None:
        unknown = sorted(set(pages) - self.parents.keys())
        self.parents |= {page: set() for page in unknown}
        for start in range(0, len(unknown), _TITLES_PER_REQUEST):
            titles = "|".join(unknown[start : start + _TITLES_PER_REQUEST])
            position: dict[str, str] = {}
            for _ in range(_MAX_CONTINUATIONS):
                # Hidden categories record upkeep, and nearly all articles share one.
                answer = self._query(
                    {"titles": titles, "prop": "categories", "clshow": "!hidden", "cllimit": "max"} | position
                )
                for page in answer.get("query", {}).get("pages", []):
                    self.parents.setdefault(page["title"], set()).update(c["title"] for c in page.get("categories", []))
                if not (position := answer.get("continue", {})):
                    break

    def _query(self, parameters: dict[str, Any]) -> dict[str, Any]:
        def request() -> dict[str, Any]:
            self.wait()
            # With maxlag, the server refuses the request while its replicas lag.
            common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
            return web.api_answer(self.client.get(self.url, params=parameters | common))

        return web.with_retries(self.url, request)
