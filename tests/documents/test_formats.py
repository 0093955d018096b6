import json

import pytest

from made_documents import docx, epub, paragraph, pptx, relations, run, shape

PROSE = "A force changes the motion of a body, and the change is in the direction of the force."


def outline(sections):
    return [(each.level, each.title) for each in sections]


def stressed(section):
    return [(section.text[each["start"] : each["end"]], each["style"]) for each in section.emphasis]


def test_a_web_page_gives_only_what_a_person_reads(parse):
    title, speed = parse(
        "a.html",
        """<title>Motion | A site</title><style>.c3{font-weight:700} .gone{display:none} @media print{.a{display:none}}
        </style><nav><h2>Menu</h2></nav><div id="sidebar"><a href="b.html">Other page</a></div>
        <h1>Motion<a class="headerlink" href="#m">¶</a></h1><ul><li><a href="#s">Speed</a></li></ul>
        <p class="a">Bodies move.<script>alert("no")</script><span class="gone">Secret.</span><p hidden>Secret.</p>
        <h2 id="s">Speed</h2><p>The <span class="c3">average</span> <b>speed</b> is <i>not</i> 10<sup>3</sup>
        m<sup><a href="#n">1</a></sup>.</p><pre>x = 1\ny = 2</pre><div class="cell_output">3</div>
        <table><tr><td><p>unit<td>m/s</table></body><ol><li><p>Last.</ol><footer>All rights reserved</footer>""",
    )
    assert (title.title, title.text, title.book_title, title.page) == ("Motion", "Bodies move.", "Motion", None)
    assert speed.text == "The average speed is not 10³ m.\nx = 1\ny = 2\nunit\tm/s\n1. Last."
    assert stressed(speed) == [("average speed", "bold"), ("not", "italic")]
    assert (speed.chapter, speed.section) == ("Motion", "Speed")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_any_usual_encoding_and_line_ending_is_read(parse, name, encoding):
    text = f"<h1>Ampère\u2019s law</h1>\r\n\r\n{PROSE}\r\n"
    assert [(each.title, each.text) for each in parse(name, text.encode(encoding))] == [("Ampère\u2019s law", PROSE)]


def test_a_box_of_exercises_is_set_apart_and_the_section_goes_on(parse):
    box = '<div class="textbox"><h3>{}</h3><p>{}</p></div>'
    page = f"<h1>Speed</h1><p>One.</p>{box.format('A life', 'Two.')}{box.format('Exercises', 'Why?')}<p>Three.</p>"
    assert [(each.kind, each.text) for each in parse("a.html", page)] == [
        ("teaching", "One.\nA life\nTwo.\nThree."),
        ("exercises", "Why?"),
    ]


@pytest.mark.parametrize(
    "entries",
    ["speed\n: Distance in unit time.", "### speed\n\nDistance in unit time.", "**speed**\n\nDistance in unit time."],
)
def test_a_glossary_has_one_entry_a_line(parse, entries):
    sections = parse("a.md", f"# Motion\n\n{PROSE}\n\n## Glossary\n\n{entries}\n")
    text = "".join(each.text for each in sections if each.kind == "glossary")
    assert text.replace(" :", ":") == "speed: Distance in unit time."


def test_what_markdown_dialects_add_is_not_read_as_words(parse):
    text = """---
title: "Motion"
jupytext: no
---
(label)=
## Speed {#speed}

The {term}`speed` is $\\frac{d}{t} \\le \\alpha$ for H~2~O {cite}`someone`, at $5 or $6. {{#include /etc/passwd}}

```{note}
:class: tip
It has **no direction**.
```

!!! tip "Mind"

    Use *metres*.

```python
# no heading
```

```{raw} html
<p>Not shown.</p>
```
"""
    title, speed = parse("a.md", text)
    assert (title.title, speed.title, speed.book_title) == ("Motion", "Speed", "Motion")
    assert speed.text.split("\n") == [
        "The speed is d/t ≤ \u03b1 for H₂O , at $5 or $6.",
        *["It has no direction.", "Mind", "Use metres.", "# no heading"],
    ]
    assert [words for words, _ in stressed(speed)] == ["speed", "no direction", "metres"]


def test_a_notebook_gives_its_text_and_code_but_no_output(parse):
    cells = [
        {"cell_type": "markdown", "source": ["# Speed\n", "It is *fast*.\n```\nleft open"]},
        {"cell_type": "code", "source": "# go\nprint(1 < 2)", "outputs": [{"text": "True"}]},
        {"cell_type": "code", "source": "setup()", "metadata": {"tags": ["remove-cell"]}},
        {"cell_type": "markdown", "source": "## Units\nMetres."},
    ]
    assert [(each.title, each.text) for each in parse("a.ipynb", json.dumps({"cells": cells}))] == [
        ("Speed", "It is fast.\nleft open\n# go\nprint(1 < 2)"),
        ("Units", "Metres."),
    ]


@pytest.mark.parametrize("version", [2, 3])
def test_an_epub_follows_its_spine_and_its_contents(parse, version):
    pages = {
        "z.html": '<section epub:type="titlepage"><p>School Physics</p></section>',
        "part.html": '<p class="part-number">I</p><h1>Mechanics</h1>',
        "b.html": f'<h3>1</h3><h2>Speed</h2><p>The <span class="k">pace</span>.</p><h1>Units</h1><p>{PROSE}</p>',
        "a.html": f'<p>Force</p><p>{PROSE}</p><p><a id="f"/>Friction</p><p>It rubs.</p>',
    }
    chapters = [("1. Speed", "b.html", []), ("2. Force", "a.html", [("Friction", "a.html#f", [])])]
    cover, *sections = parse(
        "a.epub", epub(pages, [("Part I. Mechanics", "part.html", chapters)], version, ".k{font-weight:bold}")
    )
    assert (cover.kind, cover.book_title) == ("front_matter", "School Physics")
    assert outline(sections) == [(1, "Mechanics"), (2, "Speed"), (4, "Units"), (2, "Force"), (3, "Friction")]
    assert [each.text for each in sections] == ["", "The pace.", PROSE, PROSE, "It rubs."]
    assert (sections[1].number, sections[2].chapter, stressed(sections[1])) == ("1", "Speed", [("pace", "bold")])


def test_word_headings_come_from_styles_and_changes_are_accepted(parse):
    listed = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    not_bold = '<w:b w:val="0"/>'
    power = "<m:oMath><m:sSup><m:e><m:t>v</m:t></m:e><m:sup><m:t>2</m:t></m:sup></m:sSup></m:oMath>"
    sections = parse(
        "a.docx",
        docx(
            paragraph("School Physics", "Titel"),
            paragraph("Speed 3", "Verzeichnis1"),
            paragraph("Speed", "berschrift1"),
            paragraph(
                run("The ")
                + run("sp", '<w:rStyle w:val="Fett"/>')
                + run("eed", "<w:b/>")
                + f"<w:del>{run(' was')}</w:del><w:ins>{run(' is ', not_bold)}</w:ins>{power}"
                + run(" (answer: 4)", "<w:vanish/>")
            ),
            paragraph("Over to you", "Own"),
            paragraph("Why does it stop?", format=listed),
            paragraph("How far does it go?", format=listed),
        ),
    )
    assert outline(sections) == [(1, "School Physics"), (1, "Speed"), (2, "Over to you")]
    assert [each.text for each in sections] == ["", "The speed is v²", "1. Why does it stop?\n2. How far does it go?"]
    assert (stressed(sections[1]), sections[2].kind) == ([("speed", "bold")], "exercises")
    assert sections[0].book_title == "School Physics"


def test_word_headings_that_were_made_by_hand_are_found(parse):
    lines = [
        ("Motion", '<w:b/><w:sz w:val="36"/>'),
        ("Speed", "<w:b/>"),
        ("Mind the units.", "<w:b/>"),
        ("Force", "<w:b/>"),
    ]
    contents = paragraph(run("Motion ..... 2", "<w:b/>"))
    sections = parse("a.docx", docx(contents, *(paragraph(run(*line)) + paragraph(PROSE) for line in lines)))
    assert outline(sections) == [(1, ""), (1, "Motion"), (2, "Speed"), (2, "Force")]


def test_a_deck_gives_slides_in_order_with_their_notes(parse):
    red, footer = '<a:solidFill><a:srgbClr val="FF0000"/></a:solidFill>', shape("Our school", top=6800)
    first = shape("The ", ("speed", "", red), " is distance over time", role="body")
    slides = [
        [shape("Motion", role="ctrTitle"), shape("A. Teacher", role="subTitle")],
        [shape("Second", top=5000), first, shape("Speed", role="title"), shape("2", role="sldNum"), footer],
        [shape("Speed (cont.)", role="title"), first, shape("Third", top=5000), shape("Off", top=8000), footer],
        [shape("Answers", role="title"), footer],
        [shape(("Force", 'sz="4000"', ""), top=100), shape(("A push.", 'sz="2000"', "")), footer],
    ]
    cover, speed, more, force = parse("a.pptx", pptx(*slides, notes={5: "Push a cart."}, hidden=[4]))
    assert (cover.kind, cover.book_title, more.text) == ("front_matter", "Motion", "")
    assert (speed.text, speed.page, speed.last_page) == ("The speed is distance over time\nSecond\nThird", 2, 3)
    assert [(each["offset"], each["page"]) for each in speed.page_starts] == [(0, 2), (39, 3)]
    assert stressed(speed) == [("speed", "font")]
    assert (force.title, force.page, force.text, force.kind) == ("Force", 5, "A push.\nPush a cart.", "teaching")


def test_a_slide_gives_the_text_of_its_diagram(parse):
    parts = pptx([shape("Speed", role="title"), '<p:graphicFrame><a:relIds r:dm="r0"/></p:graphicFrame>'])
    parts["ppt/slides/_rels/slide1.xml.rels"] = relations(("diagramData", "../data.xml"))
    parts["ppt/data.xml"] = "<model><pt><t><p><r><t>Distance</t></r></p></t></pt></model>"
    assert parse("a.pptx", parts)[0].text == "Distance"


def test_a_tag_that_a_sentence_names_hides_nothing(parse):
    assert parse("a.md", "# Pages\n\nUse <title> once.\n\nAnd more.")[0].text == "Use <title> once.\nAnd more."
