import json
from urllib.parse import parse_qsl, urlsplit

import duckdb
import pytest

from prereq.core import lake
from prereq.core.errors import UserError
from prereq.core.files import scratch
from prereq.core.home import Home
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.core.sources import describe
from prereq.ingest.clickstream import extract, months, paths, scans, titles

DASHED = "Cauchy\N{EN DASH}Schwarz_inequality"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "sources/clickstream").mkdir(parents=True)
    return Home(tmp_path)


def put(home, links, name="enwiki-2024-01"):
    """Each link is 'PREV CURR', with an optional type and count after it."""
    rows = [[*link.split(), *["link", "10"][len(link.split()) - 2 :]] for link in links]
    (home.sources / f"clickstream/clickstream-{name}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows))


def run(home, concepts, **settings):
    partitions, _ = months.partitions(home, describe(home, months.dump_files(home)), [])
    with scratch(home.root) as folder:
        lake.write(folder, "concepts", "c", [{"concept": c} if isinstance(c, str) else c for c in concepts])
        extract.extract(home, "c", folder, partitions, ClickstreamSettings(**settings), folder)
        return {row["concept"]: row for row in lake.read(folder, "click_articles")}, lake.read(folder, "click_links")


def test_names_match_titles_however_they_are_written(home):
    expected = {
        "linear  algebra": "Linear_algebra",
        "Cauchy-Schwarz inequality": DASHED,
        "poincare map": "Poincaré_map",
        "Newton\N{RIGHT SINGLE QUOTATION MARK}s method": "Newton's_method",
        "Markov chains": "Markov_chain",
        "Red Dwarf": "Red_Dwarf",
        "red dwarf": "Red_dwarf",
        "NaN": "NaN",
        "field": "Field_(mathematics)",
        "Work (physics)": None,
        "mercury": None,
        "C#": None,
        "other-search": None,
        "Missing page": None,
    }
    present = [*filter(None, expected.values()), "C", "Field", "Work_(art)", "Mercury_(planet)"]
    put(
        home,
        [
            *(f"other-search {title}" for title in present),
            "Linear_algebra Field_(mathematics)",
            "NaN Missing_page redlink",
        ],
    )
    articles, _ = run(home, expected)
    assert {concept: row["article"] for concept, row in articles.items()} == expected


def test_a_given_title_outranks_the_name_and_an_alias_stands_in_for_it(home):
    put(home, ["Set Set_(mathematics)", "Poincaré_map Principal_component_analysis"])
    articles, _ = run(
        home,
        [
            {"concept": "Set", "wikipedia_title": "set (mathematics)"},
            {"concept": "map", "wikipedia_title": "https://en.wikipedia.org/wiki/Poincar%C3%A9_map#Definition"},
            {"concept": "rare", "wikipedia_title": "Little read"},
            {"concept": "PCA", "aliases": ["Principal Component Analysis"]},
        ],
    )
    assert {name: (row["article"], row["origin"], row["is_in_dumps"]) for name, row in articles.items()} == {
        "Set": ("Set_(mathematics)", "given", True),
        "map": ("Poincaré_map", "given", True),
        "rare": ("Little_read", "given", False),
        "PCA": ("Principal_component_analysis", "matched", True),
    }


@pytest.mark.parametrize(
    "title", ["Poincaré_(crater)", "Οδυσσεύς", "ΟΔΟΣ", "İzmir", "Straße", "Йод", "한국어", "ガス", "गणित", DASHED]
)
def test_python_and_sql_agree_on_stems(title):
    assert duckdb.execute(f"select {scans.STEM.format('$1')}", [title]).fetchall() == [(titles.stem(title),)]


def test_settings_choose_the_months_the_wiki_and_the_intermediates(home):
    put(home, ["A B link 10", "A Main_Page other", "Main_Page B other"])
    put(home, ["A B link 20"], "enwiki-2024-02")
    put(home, ["A B link 400"], "dewiki-2024-01")

    def clicks(step, **settings):
        return sorted(link["n"] for link in run(home, "AB", **settings)[1] if link["step"] == step)

    assert clicks("direct") == [30]
    assert clicks("direct", months=["2024-02"]) == [20]
    assert clicks("direct", wikis={"c": "dewiki"}) == [400]
    assert (clicks("first"), clicks("first", skip_articles=["Main Page"])) == ([10], [])


def test_a_month_that_brings_no_new_neighbours_scans_only_itself(home):
    put(home, ["A C", "C D", "D B"])
    run(home, "AB")
    before = set((home.cache / scans.STEP).iterdir())
    put(home, ["A C"], "enwiki-2024-02")
    run(home, "AB")
    assert len(set((home.cache / scans.STEP).iterdir()) - before) == len(before) == 2


def test_a_large_catalogue_keeps_all_direct_links_but_only_strong_indirect_ones(home, monkeypatch):
    monkeypatch.setattr(paths, "MAX_EXACT_ARTICLES", 3)
    monkeypatch.setattr(paths, "STRONGEST_LINKS", 2)
    put(home, ["A B link 10", "A C link 20", "A D link 30", "B A link 5", "C A link 5", "D A link 5"])
    _, links = run(home, "ABCD")
    assert sorted(link["n"] for link in links if link["step"] == "direct") == [5, 5, 5, 10, 20, 30]
    assert sorted(link["n"] for link in links if link["step"] == "first") == [5, 5, 5, 20, 30]


CATEGORIES = {
    "Bayesian network": ["Category:Bayesian networks"],
    "Category:Bayesian networks": ["Category:Causal diagrams"],
    "Category:Causal diagrams": ["Category:Graphical models"],
    "Category:Graphical models": ["Category:Knowledge"],  # a level too far from Bayesian network
    "M-separation": ["Category:Independence", "Category:Graphical models"],
    "Separation of powers": ["Category:Knowledge"],
}


def mediawiki(asked):
    def answer(request):
        asked.append(query := dict(parse_qsl(urlsplit(request.path).query)))
        if query.get("list") == "search":
            hits = ["Bayesian network", "M-separation", "Separation of powers"] * (query["srsearch"] == "d separation")
            body = {"query": {"search": [{"title": title} for title in hits]}}
        elif "redirects" in query:
            page = {
                "CLT": {"pageid": 1, "title": "Central limit theorem"},
                "Mercury": {"pageid": 2, "title": "Mercury", "pageprops": {"disambiguation": ""}},
            }.get(query["titles"], {"missing": True, "title": query["titles"]})
            body = {"query": {"pages": [page | {"ns": 0}]}}
        else:  # one category a page at a time, so that the client has to continue
            at = int(query.get("clcontinue", 0))
            pages = [
                {"title": title, "categories": [{"title": name} for name in CATEGORIES.get(title, [])[at : at + 1]]}
                for title in query["titles"].split("|")
            ]
            body = {"query": {"pages": pages}} | ({} if at else {"continue": {"clcontinue": "1"}})
        request.reply(200, json.dumps(body).encode())

    return answer


def test_search_is_opt_in_graded_by_categories_and_cached(home, serve):
    put(home, ["Probability Bayesian_network"])
    asked = []
    url, concepts = serve(mediawiki(asked)), ["Probability", "d-separation", "CLT", "Mercury", "insource:/x/"]
    assert run(home, concepts, search_url=url)[0]["CLT"]["article"] is None
    assert not asked

    articles, links = run(home, concepts, search_url=url, search=True)
    found = {name: row["article"] for name, row in articles.items() if row["origin"] == "searched"}
    assert found == {"d-separation": "Bayesian_network", "CLT": "Central_limit_theorem"}
    assert articles["d-separation"]["related_articles"] == ["M-separation"]
    assert articles["d-separation"]["unrelated_articles"] == ["Separation_of_powers"]
    assert [link["n"] for link in links if link["step"] == "direct"] == [10]
    assert {query.get("srsearch") for query in asked} == {None, "d separation", "clt", "mercury", "insource x"}

    asked.clear()
    assert run(home, concepts, search_url=url, search=True)[0] == articles
    assert not asked


@pytest.mark.parametrize("body", [b"<html>", b'{"error": {"code": "internal"}}'])
def test_a_failed_search_is_not_kept_as_no_result(home, serve, body):
    put(home, ["A B"])
    with pytest.raises(UserError):
        run(home, ["CLT"], search_url=serve(lambda request: request.reply(200, body)), search=True)
    assert not list((home.cache / "searches").iterdir())
