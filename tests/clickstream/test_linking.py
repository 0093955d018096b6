import json
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import duckdb
import pytest

from prereq.core import lake
from prereq.core.errors import UnavailableError, UserError
from prereq.core.files import scratch
from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.ingest.clickstream import dump, extract, index, paths, search, titles, web

DASHED = "Cauchy\N{EN DASH}Schwarz_inequality"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "sources/clickstream").mkdir(parents=True)
    return Home(tmp_path)


def put(home, links, name="enwiki-2024-01"):
    """Each link is 'PREV CURR', with an optional type and count after it."""
    rows = [[*link.split(), *["link", "10"][len(link.split()) - 2 :]] for link in links]
    file = home.sources / f"clickstream/clickstream-{name}.tsv"
    file.write_text("".join("\t".join(row) + "\n" for row in rows))
    home.step("dumps", file.name).mkdir(parents=True)
    dump.load(file, home.step("dumps", file.name))


def run(home, concepts, **settings):
    partitions = [Partition(*dump.identify(month.name), month.name, "") for month in home.cache.glob("dumps/*")]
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


def test_a_given_title_is_read_as_people_paste_it(home):
    expected = {
        "https://en.wikipedia.org/w/index.php?title=Torque&oldid=77": "Torque",
        "https://en.wikipedia.org/w/index.php?oldid=7&title=C%2B%2B#History": "C++",
        "https://en.m.wikipedia.org/wiki/TCP/IP?wprov=x#Layers": "TCP/IP",
        "en.wikipedia.org/wiki/C++": "C++",
        "https://zh.wikipedia.org/zh-hans/%E5%8A%9B": "力",
        "Amp%C3%A8re%27s_law": "Ampère's_law",
        "Ampère\N{RIGHT SINGLE QUOTATION MARK}s law": "Ampère's_law",
        "Cauchy-Schwarz inequality": DASHED,
        "[[Torque]]": "Torque",
        "100% renewable": "100%_renewable",
    }
    put(home, [f"other-search {title}" for title in expected.values()])
    concepts = [{"concept": given, "wikipedia_title": given} for given in expected]
    numbered = [
        {"concept": "torque", "wikipedia_title": "https://en.wikipedia.org/?curid=30400"},
        {"concept": "Torques", "wikipedia_title": "https://en.wikipedia.org/wiki/Special:PermanentLink/77"},
    ]
    articles, _ = run(home, concepts + numbered)
    found = {name: row["article"] for name, row in articles.items() if row["is_in_dumps"]}
    assert found == expected | {"torque": "Torque", "Torques": "Torque"}


@pytest.mark.parametrize(
    "title", ["Poincaré_(crater)", "Οδυσσεύς", "ΟΔΟΣ", "İzmir", "Straße", "Йод", "한국어", "ガス", "गणित", DASHED]
)
def test_python_and_sql_agree_on_stems(title):
    assert duckdb.execute(f"select {index.STEM.format('$1')}", [title]).fetchall() == [(titles.stem(title),)]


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


def test_a_new_concept_reads_no_month_again_and_a_path_may_span_months(home):
    put(home, ["A C", "D B"])
    put(home, ["C D link 70", "C E"], "enwiki-2024-02")
    assert [link["n"] for link in run(home, "AB")[1] if link["step"] == "middle"] == [70]
    for part in home.cache.glob("dumps/*/*.parquet"):
        part.unlink()
    articles, links = run(home, "ABE")
    assert [link["step"] for link in links if link["curr_id"] == articles["E"]["article_id"]] == ["last"]


def test_a_month_of_outside_visits_alone_has_titles_and_no_links(home):
    put(home, ["other-search A"])
    articles, links = run(home, "AB")
    assert (articles["A"]["is_in_dumps"], links) == (True, [])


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
            page = {
                "CLT": {"pageid": 1, "title": "Central limit theorem"},
                "Mercury": {"pageid": 2, "title": "Mercury", "pageprops": {"disambiguation": ""}},
            }.get(query["titles"], {"missing": True, "title": query["titles"]})
            body = {"query": {"pages": [page | {"ns": 0}], "search": [{"title": title} for title in hits]}}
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

    assert {query["maxlag"] for query in asked} == {"5"}
    assert len(asked) == 4 + 3 * 2  # one a name, and for the name with results, three levels of two pages each

    asked.clear()
    assert run(home, concepts, search_url=url, search=True)[0] == articles
    assert not asked


@pytest.mark.parametrize(
    ("body", "is_passing"),
    [(b"<html>", False), (b'{"error": {"code": "badvalue"}}', False), (b'{"error": {"code": "maxlag"}}', True)],
)
def test_a_failed_search_is_not_kept_as_no_result(home, serve, monkeypatch, body, is_passing):
    monkeypatch.setattr(web, "time", SimpleNamespace(sleep=lambda seconds: None))
    put(home, ["A B"])
    with pytest.raises(UserError) as raised:
        run(home, ["CLT"], search_url=serve(lambda request: request.reply(200, body)), search=True)
    assert isinstance(raised.value, UnavailableError) == is_passing
    assert not list((home.cache / "searches").iterdir())


@pytest.mark.parametrize(("contact", "gap"), [(None, 6), ("ops@example.org", 0.3)])
def test_search_keeps_to_the_limit_and_outlasts_errors_sent_with_http_200(home, serve, monkeypatch, contact, gap):
    errors, agents, pauses, gaps = ["cirrussearch-too-busy-error", "maxlag"], [], [], []

    def answer(request):
        agents.append(request.headers["User-Agent"])
        if not errors:
            return mediawiki([])(request)
        request.reply(200, json.dumps({"error": {"code": errors.pop()}}).encode(), {"Retry-After": 5})

    def clock():
        return (home.cache / "last-search").stat().st_mtime

    monkeypatch.setattr(search, "LIMITED_HOSTS", ("127.0.0.1",))
    monkeypatch.setattr(search, "time", SimpleNamespace(sleep=gaps.append, time=clock))
    monkeypatch.setattr(web, "time", SimpleNamespace(sleep=pauses.append))
    put(home, ["A B"])
    articles, _ = run(home, ["CLT"], search_url=serve(answer), search=True, contact=contact)
    assert articles["CLT"]["article"] == "Central_limit_theorem"
    assert (pauses, gaps) == ([5, 5], pytest.approx([gap, gap], abs=1e-3))
    assert ("(ops@example.org)" in agents[0]) == bool(contact)
