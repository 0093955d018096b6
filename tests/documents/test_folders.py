import pytest

from prereq.ingest.textbooks.documents.sections import cut

PAGES = {"z.md": "# Speed\n\nOne.\n\n## Units\n\nTwo.", "sub/b.md": "# Force\n\nThree.", "a.md": "# Work\n\nFour."}


def outline(shelf):
    (book,) = shelf.books.values()
    return [(each.level, each.title) for each in cut(book)]


@pytest.mark.parametrize(
    ("folder", "files"),
    [
        (
            "src/",
            {
                "book.toml": '[book]\ntitle = "Physics"',
                "src/SUMMARY.md": "# Summary\n- [Speed](z.md)\n  - [Force](./sub/b.md)\n- [Draft]()\n\n[Work](a.md)",
            },
        ),
        (
            "",
            {
                "_config.yml": "title: Physics",
                "_toc.yml": "parts:\n- caption: A\n  chapters:\n  - {file: z, sections: [file: sub/b]}\n  - file: a",
            },
        ),
        (
            "",
            {"myst.yml": "project: {title: Physics, toc: [{file: z.md, children: [file: sub/b.md]}, file: a.md]}"},
        ),
    ],
)
def test_a_project_gives_the_title_the_order_and_the_nesting(shelve, folder, files):
    others = {f"{folder}old.md": "# Old\n\nFive.", "_build/html/index.html": "<h1>Speed</h1>"}
    shelf = shelve({folder + name: page for name, page in PAGES.items()} | files | others)
    assert outline(shelf) == [(1, "Speed"), (3, "Units"), (2, "Force"), (1, "Work")]
    assert (shelf.books[""].title, shelf.unlisted, shelf.loose) == ("Physics", [f"{folder}old.md"], [])


def test_mkdocs_settings_are_read_without_running_their_tags(shelve, tmp_path):
    settings = (
        f"site_name: P\nx: !!python/object/apply:os.mkdir [{tmp_path}/ran]\nnav:\n- Pace: z.md\n- More:\n  - a.md"
    )
    shelf = shelve({f"docs/{name}": page for name, page in PAGES.items()} | {"mkdocs.yml": settings})
    assert outline(shelf) == [(1, "Pace"), (2, "Units"), (1, "Work")]
    assert not (tmp_path / "ran").exists()


def test_a_saved_site_follows_its_menu_which_opens_part_by_part(shelve):
    def page(title, inner=""):
        menu = f'<ul><li><a href="z.html">Z</a>{inner}</li><li><a href="a.html">A</a></li></ul>'
        return f"<title>{title} | Physics</title><nav>{menu}</nav><main><h1>{title}</h1><p>On {title}.</p></main>"

    shelf = shelve(
        {
            "index.html": page("Start"),
            "z.html": page("Speed", '<ul><li><a href="m.html#top">M</a></li></ul>'),
            **{f"{name}.html": page(title) for name, title in [("m", "Units"), ("a", "Work"), ("b", "Unlinked")]},
            **{f"{name}.html": page(title) for name, title in [("404", "Not found"), ("copy", "Start")]},
        }
    )
    assert outline(shelf) == [(1, "Start"), (1, "Speed"), (2, "Units"), (1, "Work"), (1, "Unlinked")]
    assert shelf.books[""].title == "Physics"


def test_pages_with_no_contents_stand_alone(shelve):
    shelf = shelve(PAGES | {"LICENSE.md": "# Licence\n\nFree."})
    assert (shelf.books, shelf.loose) == ({}, sorted(PAGES))


def test_a_chapters_own_thanks_leave_earlier_chapters_teaching(shelve):
    pages = {
        f"{n}.md": f"# Topic {name}\n\n{name * 300}.\n\n## Acknowledgements\n\nTo all."
        for n, name in enumerate("abcdefgh")
    }
    shelf = shelve(pages | {"SUMMARY.md": "".join(f"- [Topic {name}]({name})\n" for name in pages)})
    assert {each.kind for each in cut(shelf.books[""]) if each.level == 1} == {"teaching"}


def test_a_start_page_leaves_other_books_alone_and_keeps_a_chapter_on_search(shelve):
    pages = {"README.md": "# AI\n\nSee [search](search.md) now.", "search.md": "# Search\n\nOne.", "b/a.md": "# Two"}
    shelf = shelve(pages)
    assert (outline(shelf), shelf.loose) == ([(1, "AI"), (1, "Search")], ["b/a.md"])
