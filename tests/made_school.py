"""A small release from two grades' books and a video, with the files of its lessons."""

from datetime import date

from made_release import make_release
from prereq.core.ids import new_id

SECRETS = ("Priya Nair", "priya@school.example", "ask the head first")
BOOK_9, BOOK_12, VIDEO = "textbooks/grade-09/circuits.pdf", "textbooks/grade-12/current.pdf", "videos/ohm & you.mp4"
OHM, KIRCHHOFF = "Ohm\u2019s law", "Kirchhoff's rules"
LONG_NAME = "A section whose heading runs on and on, far beyond what any code field of a standards tool holds, part "


def concept_id(name):
    return new_id("school", "concept", name)


def _rows(columns, *lines):
    return [{"collection": "school", **dict(zip(columns.split(), line, strict=False))} for line in lines]


def school_tables():
    concepts = [
        "Charge",
        "Current",
        "Voltage",
        "Resistor",
        "Mirror",
        "Reflection",
        "Rabbits",
        "Énergie",
        "Flow",
        KIRCHHOFF,
    ]
    edges = [
        ("Charge", "Current", 1.0, "given", "confirmed"),
        ("Charge", "Voltage", 0.9, "predicted", "likely"),
        ("Current", OHM, 1.0, "given", "confirmed"),
        ("Voltage", OHM, 0.8, "predicted", "likely"),
        ("Reflection", "Mirror", 0.9, "predicted", "likely"),
        ("Mirror", OHM, 0.4, "predicted", "doubtful"),
        ("Rabbits", "Voltage", 0.3, "predicted", "doubtful"),
        ("Énergie", "Flow", 0.7, "predicted", "likely"),
        (OHM, KIRCHHOFF, 0.9, "predicted", "likely"),
    ]
    return {
        "concepts": _rows(
            "concept description aliases confidence origin",
            *[(name, f"What {name} is.", [], 0.2 if name == "Rabbits" else 0.9, "proposed") for name in concepts],
            (OHM, "Current is proportional to voltage.", ["V = IR"], 0.9, "proposed"),
            *[(name, name, [], 0.9, "proposed") for name in ("=1+1", "+x", "@x", "-y", "'=z")],
        ),
        "redirects": _rows(
            "level old_id old_name id item",
            ("concept", concept_id("Amperage"), "Amperage", concept_id("Current"), "Current"),
        ),
        "resources": _rows(
            "resource title kind file series chapter position stage minutes page last_page "
            "printed_page printed_last_page",
            (
                "grade-09: 1.1 Charge",
                "Charge and current",
                "section",
                BOOK_9,
                "grade-09",
                "Circuits",
                1,
                9,
                5,
                2,
                3,
                "172",
                "173",
            ),
            (
                "grade-09: 1.2 A first law",
                "A first law",
                "section",
                BOOK_9,
                "grade-09",
                "Circuits",
                2,
                9,
                4,
                4,
                4,
                "174",
                "174",
            ),
            (
                "grade-12: 3.4 Ohm's law",
                "Drift and resistance",
                "section",
                BOOK_12,
                "grade-12",
                "Currents",
                1,
                12,
                9,
                5,
                7,
            ),
            ("grade-12: 3.9 Networks", "Networks", "section", BOOK_12, "grade-12", "Currents", 2, 12, 6, 8, 9),
            ("clip", "Batteries", "video", VIDEO, "videos", None, 1, None, 3),
            *[(f"{LONG_NAME}{part}", f"Part {part}", "listed") for part in (1, 2)],
        ),
        "coverings": _rows(
            "resource concept teaches start",
            ("grade-09: 1.1 Charge", "Charge", 0.9),
            ("grade-12: 3.4 Ohm's law", "Current", 0.9),
            ("grade-09: 1.1 Charge", "Current", 0.8),
            ("grade-09: 1.2 A first law", OHM, 0.9),
            ("grade-12: 3.4 Ohm's law", OHM, 0.8),
            ("grade-12: 3.9 Networks", KIRCHHOFF, 0.9),
            ("grade-12: 3.9 Networks", "Mirror", 0.6),
            ("clip", "Voltage", 0.9, 65.0),
        ),
        "edges": _rows(
            "level prerequisite dependent score origin certainty",
            *[("concept", *edge) for edge in edges],
            ("resource", "grade-09: 1.1 Charge", "grade-12: 3.4 Ohm's law", 0.8, "predicted", "likely"),
        ),
        "given_labels": _rows(
            "level prerequisite dependent label file row_number",
            ("concept", "Charge", "Current", 1, "concept_labels.csv", 2),
        ),
        "labels": _rows(
            "level prerequisite dependent label origin is_reviewed",
            ("concept", "Current", OHM, 1, "given", True),
            ("concept", "Voltage", KIRCHHOFF, 1, "given", True),
        ),
        "reviews": _rows(
            "level prerequisite dependent label reviewer reviewed_on note file row_number",
            *[
                ("concept", *pair, SECRETS[0], date(2026, 3, 2), SECRETS[2], f"reviews/{SECRETS[1]}.csv", 2)
                for pair in [("Current", OHM, 1), ("Voltage", KIRCHHOFF, 1), ("Flow", OHM, 0)]
            ],
        ),
        "close_calls": _rows("level prerequisite dependent score", ("concept", "Resistor", OHM, 0.45)),
        "curriculum_reasons": _rows(
            "level prerequisite dependent detail", ("concept", "Voltage", OHM, "it needs Voltage")
        ),
        "model_labels": _rows("level prerequisite dependent label model", ("concept", "Voltage", OHM, 1, "tiny-chat")),
    }


def make_school(root, **more):
    home = make_release(root, school_tables() | more)
    for name in (BOOK_9, BOOK_12, VIDEO, "concepts.csv", f"reviews/{SECRETS[1]}.csv"):
        file = home.collections / "school" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(f"The bytes of {name}".encode())
    return home
