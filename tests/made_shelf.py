"""A small release with numbered chapters in two grades, and a course of three lectures."""

from made_release import make_release

# Each section, with its grade, chapter and the concepts that it teaches.
SECTIONS = {
    "Counting": (9, "1 Numbers", ["Number", "Sum"]),
    "Shares": (9, "1 Numbers", ["Ratio"]),
    "Places": (9, "2 Motion", ["Distance"]),
    "Going fast": (9, "2 Motion", ["Speed"]),
    "Arrows": (10, "1 Vectors", ["Vector"]),
    "Going somewhere": (10, "2 Forces", ["Velocity"]),
    "Pushes": (10, "2 Forces", ["Force"]),
}
LECTURES = {"Ones and zeros": "Bit", "Bytes": "Byte", "Pages": "Page"}
NEEDS = {
    "Sum": ["Number"],
    "Ratio": ["Sum"],
    "Speed": ["Ratio", "Distance"],
    "Vector": ["Distance"],
    "Velocity": ["Speed", "Vector", "Distance"],
    "Force": ["Velocity", "Mass"],
    "Byte": ["Bit"],
    "Page": ["Byte"],
}


def make_shelf(root):
    tables = {name: [] for name in ("concepts", "resources", "sections", "coverings", "edges", "watch_first")}

    def add(table, **row):
        tables[table].append({"collection": "school"} | row)

    for place, (title, (grade, heading, concepts)) in enumerate(SECTIONS.items(), 1):
        number, chapter = heading.split()
        where = {"file": f"textbooks/{grade}.pdf", "chapter": chapter, "position": place}
        book = {"series": f"book{grade}", "book_title": f"Science {grade}", "stage": grade, "reading_order": place}
        pages = {"page": place, "last_page": place, "minutes": 5}
        add("resources", resource=title, title=title, kind="section", **where, **book, **pages)
        add("sections", **where, level=1, number=number)
        for concept in concepts:
            add("coverings", resource=title, concept=concept, teaches=0.9, mentions=1)
    add("coverings", resource="Pushes", concept="Vector", teaches=0.1, mentions=9)
    for place, (title, concept) in enumerate(LECTURES.items(), 1):
        order = {"series": "videos", "position": place, "reading_order": 10 + place}
        video = {"kind": "video", "file": f"videos/{place}.mp4", "minutes": 50}
        add("resources", resource=f"v{place}", title=title, **video, **order)
        add("coverings", resource=f"v{place}", concept=concept, teaches=0.9, mentions=1, start=60.0, end=180.0)
    add("watch_first", resource="v3", concept="Byte", lesson="v2", start=60.0, rank=1)
    for concept in sorted({row["concept"] for row in tables["coverings"]} | {"Mass"}):
        add("concepts", concept=concept)
        for need in NEEDS.get(concept, []):
            add("edges", level="concept", prerequisite=need, dependent=concept, score=0.8, origin="predicted")
    home = make_release(root, tables)
    (home.collections / "school").mkdir(parents=True)
    return home
