"""Links, chapter marks, misheard terms, and pins on a second or a page."""

import json

import pytest

from prereq.core.links import before_second, web_address

LIST = {"concepts.csv": "concept\nFraction\n"}
TALK = {"videos/talk.en.vtt": ["Hello."] * 100}  # 50 minutes
BOOK = {"textbooks/b.pdf": [("1", "Numbers", "Some text."), ("1.1", "Fractions", "More text.")]}


def test_a_downloader_s_details_give_the_title_the_order_the_link_and_the_chapters(load):
    def info(title, index):
        chapters = [{"start_time": 0, "title": "Intro"}, {"start_time": "soon"}, {"start_time": 61.5, "title": "Sets"}]
        addresses = {"webpage_url": f"https://youtu.be/{index}", "url": "https://example.org/stream?secret"}
        return json.dumps({"title": title, "playlist_index": index, "chapters": chapters} | addresses)

    files = {"videos/a_b.info.json": info("A/B?", 2), "videos/c.info.json": info("C", 1), "videos/list.info.json": "[]"}
    catalogue = {"resources.csv": "resource,url\nc,www.example.org/c\n"}
    tables = load(LIST | files | catalogue, recordings={"videos/a_b.en.vtt": ["One."], "videos/c.mp4": ["Two."]})
    assert tables.column("resources", "title", "position", "url") == [
        ("C", 1, "https://www.example.org/c"),
        ("A/B?", 2, "https://youtu.be/2"),
    ]
    assert tables["resources"][0]["chapters"] == [{"start": 0, "title": "Intro"}, {"start": 61.5, "title": "Sets"}]
    assert tables.problems == []


def test_bad_details_and_links_are_reported_and_cost_nothing_else(load):
    files = {
        "videos/talk.info.json": '{"title": "Half a down',
        "videos/talk.chapters.vtt": "WEBVTT\n\n00:00.000 --> 01:00.000\nIntro\n",
        "resources.csv": "resource,url\ntalk,javascript:alert(1)\n",
    }
    tables = load(LIST | files, recordings=TALK)
    assert tables.column("resources", "url", "minutes", "chapters") == [(None, 50, [{"start": 0, "title": "Intro"}])]
    assert tables.problems == [("bad_url", 2), ("unread_file", None)]


@pytest.mark.parametrize(
    "typed",
    ["data:text/html,a", "//example.org", "https://", "https://me:pw@example.org/", "http://a\n.org", "http://["],
)
def test_only_a_plain_web_address_is_a_link(typed):
    assert web_address(typed) is None


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("https://www.youtube.com/watch?v=abc&t=5s&list=x", "https://www.youtube.com/watch?v=abc&list=x&t="),
        ("https://youtu.be/abc", "https://youtu.be/abc?t="),
        ("https://www.youtube.com/embed/abc", "https://www.youtube.com/embed/abc?start="),
        ("https://u.hosted.panopto.com/Viewer.aspx?id=1", "https://u.hosted.panopto.com/Viewer.aspx?id=1&start="),
        ("https://example.org/youtube.com/a.mp4?k=1#t=3", "https://example.org/youtube.com/a.mp4?k=1#t="),
    ],
)
def test_a_link_takes_its_second_as_the_site_wants_it(address, link):
    assert before_second(address) == link


def test_misheard_terms_are_mended_from_titles_books_and_the_curriculum(load):
    said = ["Now Graham-Schmidt, and graham", "schmidt again.", "The eigen value, by Kirchoff's current law."]
    book = {"textbooks/b.pdf": [("1", "Eigenvalue", "It scales.")]}
    tables = load(LIST, book, {"videos/17-gram-schmidt.srt": said}, known=["Kirchhoff's current law"])
    mended = ["Now Gram-Schmidt, and gram", "schmidt again.", "The eigenvalue, by Kirchhoff's current law."]
    assert tables.column("transcripts", "text") == mended
    assert tables["resources"][-1]["text"] == " ".join(mended)


def test_words_that_mean_something_else_are_left_alone(load):
    said = ["Alkene reactions differ. The efferent neuron fires in a symmetric way. A simple string is strong."]
    book = {"textbooks/b.pdf": [("1", "Afferent neuron", "It is not efferent."), ("2", "Asymmetric", "Uneven.")]}
    tables = load(LIST, book, {"videos/Alkane reactions.srt": said}, known=["Alkene", "Sample", "String"])
    assert tables.column("transcripts", "text") == said


@pytest.mark.parametrize(
    ("cells", "place"),
    [
        ("talk,1745,,", (1745, 2105, None)),
        ("talk,29:05,0:31:00,", (1745, 1860, None)),
        ("talk,29:05:00,31m,", (1745, 1860, None)),  # as a spreadsheet saves 29:05
        ("talk,0,,", (0, 360, None)),
        ("talk,48:00,,", (2880, 3000, None)),
        ("1.1 Fractions,,,3", (None, None, 3)),
        ("1.1 Fractions,,,103", (None, None, 3)),  # as printed
    ],
)
@pytest.mark.parametrize(
    ("file", "before"),
    [
        ("reviews/a.csv", "action,item,to,start,end,page\npin,"),
        ("resource_concepts.csv", "concept,resource,start,end,page\n"),
    ],
)
def test_a_pin_names_a_second_or_a_page(load, file, before, cells, place):
    tables = load(LIST | {file: f"{before}Fraction,{cells}\n"}, BOOK, TALK)
    assert (tables.column("given_containment", "start", "end", "page"), tables.problems) == ([place], [])


def test_a_place_that_the_resource_lacks_is_reported_and_the_pin_stands(load):
    rows = ["talk,51:00,,", "talk,5:00,4:00,", "talk,soon,,", "talk,,,2", "1.1 Fractions,5,,", "1.1 Fractions,,,9"]
    concepts = {"concepts.csv": "concept\n" + "".join(f"c{n}\n" for n in range(len(rows)))}
    sheet = "action,item,to,start,end,page\n" + "".join(f"pin,c{n},{row}\n" for n, row in enumerate(rows))
    tables = load(concepts | {"reviews/a.csv": sheet}, BOOK, TALK)
    assert tables.problems == [("bad_place", number) for number in range(2, 8)]
    assert tables.column("given_containment", "is_pinned", "start", "page") == [(True, None, None)] * 6
