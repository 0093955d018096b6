"""Corrections made in the browser outlast a run, and then a book that is renamed and renumbered."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reportlab.lib.pagesizes import A5
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

import prereq
from browsing import chromium, needs_chromium, open_item, saved, serving, steps, watched_page
from homes import night, query, write

pytestmark = [pytest.mark.slow, needs_chromium]

TEXT = (Path(__file__).parents[2] / "scripts/demo_books/biology.md").read_text(encoding="utf-8")
ADDED, RENAMED = "Reading a diagram", "The teacher's own word"


def write_book(file, first_chapter):
    body = ParagraphStyle("body", fontName="Times-Roman", fontSize=12, leading=17, spaceAfter=8)
    large, bold = (ParagraphStyle("head", fontName="Helvetica-Bold", fontSize=size, leading=30) for size in (21, 14))
    story, chapter, section = [], first_chapter - 1, 0
    for block in TEXT.strip().split("\n\n"):
        if block.startswith("# "):
            chapter, section = chapter + 1, 0
            story += [PageBreak(), Paragraph(f"{chapter} {block[2:]}", large)]
        elif block.startswith("## "):
            section += 1
            story.append(Paragraph(f"{chapter}.{section} {block[3:]}", bold))
        else:
            story.append(Paragraph(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", block), body))
    file.parent.mkdir(parents=True, exist_ok=True)
    SimpleDocTemplate(str(file), pagesize=A5).build(story[1:])


def correct(page, guide, targets, lesson):
    """Make every kind of correction on three paths, and return a check that they all hold."""
    used = set(targets)

    def a_step_of(target, is_direct=False):
        options = guide.item(target).prerequisites if is_direct else guide.path(target)
        step = next(step for step in options if step.item not in used)
        used.add(step.item)
        return step

    def choose(button, typed, words):
        page.get_by_role("button", name=button, exact=True).click()
        page.keyboard.type(f"{typed}\n")
        saved(page, words)

    first, second, third = targets
    open_item(page, first)
    removed = a_step_of(first, is_direct=True)
    page.get_by_label(f"Why? {removed.item} before {first}", exact=True).first.click()
    page.get_by_role("button", name="Wrong").click()
    saved(page, "does not need")
    page.keyboard.press("Escape")
    choose("Add a missing step", ADDED, "Added")

    open_item(page, second)
    confirmed = a_step_of(second, is_direct=True)
    page.get_by_label(f"Why? {confirmed.item} before {second}", exact=True).first.click()
    page.get_by_role("button", name="Right").click()
    saved(page, f"needs {confirmed.item}")
    page.keyboard.press("Escape")
    choose("Choose a lesson", lesson, "is taught in")
    open_item(page, confirmed.item)
    choose("Rename", RENAMED, "Renamed")

    dropped, merged = a_step_of(third), a_step_of(third)
    open_item(page, merged.item)
    choose("Merge", third, "Merged")
    open_item(page, dropped.item)
    page.get_by_role("button", name="Drop").click()
    saved(page, "Dropped")
    kept = {name: guide.item(name).id for name in (*targets, ADDED, RENAMED, lesson)}

    def check():
        open_item(page, first)
        expect(steps(page).filter(has_text=ADDED)).to_have_count(1)
        assert removed.item not in steps(page).all_text_contents()
        assert {name: guide.item(name).id for name in kept} == kept
        step = next(step for step in guide.path(second) if step.id == confirmed.id)
        assert (step.item, step.certainty) == (RENAMED, "confirmed")
        assert guide.path(second)[-1].resource_id == kept[lesson]
        assert guide.item(merged.id).item == third
        assert dropped.id not in guide.read(None)[1].items

    return check


def follow(root, targets, lesson, change_edition, run):
    guide = prereq.open(root)
    with serving(root) as link, chromium() as browser, watched_page(browser) as page:
        page.goto(link)
        check = correct(page, guide, targets, lesson)
        check()
        before = {id: item.item for id, item in guide.read(None)[1].items.items() if item.level == "resource"}
        for change in (lambda: None, change_edition):
            change()
            run(root)
            expect(page.locator("footer")).to_contain_text(guide.release.id)
            expect(page.get_by_role("link", name="History", exact=True)).to_be_visible()  # none is pending
            check()
            assert query(root, "select kind, detail from label_problems where kind <> 'dropped_item'") == []
    after = {id: item.item for id, item in guide.read(None)[1].items.items() if item.level == "resource"}
    assert set(after) == set(before)
    return {name: after[id] for id, name in before.items()}


def test_corrections_and_ids_outlast_a_run_and_a_new_edition(tmp_path):
    books = tmp_path / "sources/collections/biology/textbooks"
    write(tmp_path / "prereq.toml", 'models = ["combined"]\n')
    write_book(books / "Life.pdf", first_chapter=1)
    night(tmp_path)

    def change_edition():
        (books / "Life.pdf").unlink()
        write_book(books / "Living Things, second edition.pdf", first_chapter=2)

    names = follow(
        tmp_path, ["Natural selection", "Osmosis", "Meiosis"], "The Molecules of Life", change_edition, night
    )
    assert names["Life: 1.2 Organelles"] == "Living Things, second edition: 2.2 Organelles"
