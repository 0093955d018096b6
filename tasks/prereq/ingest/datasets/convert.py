"""Turns the data sets' own files into a collection's sheets."""

from collections.abc import Callable, Sequence

Table = list[Sequence[str]]  # the header, then the rows
Sheets = dict[str, Table]
Read = Callable[[str], list[list[str]]]  # the rows of a file in the data set's repository

_CONCEPT = ("concept", "description", "wikipedia_title")
_PAIR = ("prerequisite", "dependent", "label")
_CONTAINMENT = ("resource", "concept", "label")
_GKROM_FOLDERS = {"university-course": "University_Course", "lecturebank": "LectureBank", "mooc": "MOOC"}


def convert(name: str, read: Read, paper_split: bool) -> dict[str, Sheets]:
    """The sheets of each collection that the data set makes."""
    if name == "al-cpl":
        subjects = ("data_mining", "geometry", "physics", "precalculus")
        return {f"al-cpl-{subject.replace('_', '-')}": _al_cpl(subject, read) for subject in subjects}
    return {f"{name}-paper-split" if paper_split else name: _gkrom(_GKROM_FOLDERS[name], read, paper_split)}


def _name(title: str) -> str:
    return title.replace("_", " ")


def _al_cpl(subject: str, read: Read) -> Sheets:
    """Its files put the dependent first. `.pairs` lists all labelled pairs, and `.preqs` those that hold."""
    pairs, holding = read(f"data/{subject}.pairs"), set(map(tuple, read(f"data/{subject}.preqs")))
    titles = sorted({title for pair in pairs for title in pair})
    return {
        "concepts": [_CONCEPT, *((_name(title), "", title) for title in titles)],
        "concept_labels": [_PAIR, *((_name(b), _name(a), str(int((a, b) in holding))) for a, b in pairs)],
    }


def _gkrom(folder: str, read: Read, paper_split: bool) -> Sheets:
    """LectureBank's concept files put the prerequisite first. All the other files put it second."""
    raw, split = f"data/raw_data/{folder}", f"data/train_test_data/{folder}"
    is_lecturebank = folder == "LectureBank"
    titles = dict(read(f"data/preprocess_data/{folder}/concepts_index.csv"))
    concepts = {number: _name(title) for number, title in titles.items()}
    resources = dict(read(f"data/preprocess_data/{folder}/resources_index.csv"))
    texts = {} if folder == "MOOC" else dict(read(f"{raw}/cs_courses.csv"))

    def pairs(file: str, names: dict[str, str], *, turn: bool) -> Table:
        rows = read(f"{split}/{file}.csv")[1:]
        return [_PAIR, *((names[b], names[a], y) if turn else (names[a], names[b], y) for a, b, y in rows)]

    def containment(part: str) -> Table:
        return [(resources[r], concepts[c], y) for r, c, y in read(f"{split}/r_contain_c_data_{part}.csv")[1:]]

    sheets: Sheets = {
        "concepts": [
            _CONCEPT,
            *((_name(title), "", "" if is_lecturebank else title) for title in titles.values()),
        ],
        "resources": [("resource", "text"), *((name, texts.get(name, "")) for name in resources.values())],
    }
    if paper_split:
        return sheets | {
            "concept_labels": pairs("depend_on_c_data_train", concepts, turn=not is_lecturebank),
            "test": pairs("depend_on_c_data_test", concepts, turn=not is_lecturebank),
            "resource_labels": pairs("depend_on_r_data_train", resources, turn=True),
            "resource_concepts": [_CONTAINMENT, *containment("train")],
        }
    # GKROM's negatives were drawn at random and not labelled by anybody, so only its positives are kept.
    taught = [row for part in ("train", "val", "test") for row in containment(part) if row[2] == "1"]
    return sheets | {
        "concept_labels": _positives(_concept_edges(folder, read)),
        "resource_labels": _positives([(b, a) for a, b in read(f"{raw}/cs_edges.csv")]),
        "resource_concepts": [_CONTAINMENT, *dict.fromkeys(taught)],
    }


def _concept_edges(folder: str, read: Read) -> list[tuple[str, str]]:
    if folder == "LectureBank":
        # Its annotations number the concepts in a list of their own, from which a few were withdrawn.
        topics = dict(",".join(row).split("|") for row in read("data/raw_data/LectureBank/320topics_final.tsv"))
        rows = read("data/raw_data/LectureBank/final_new_annotation.csv")
        return [(_name(topics[a]), _name(topics[b])) for a, b, y in rows if y == "1" and {a, b} <= topics.keys()]
    file = "cs_preq.csv" if folder == "MOOC" else "cs_preqs.csv"
    return [(_name(b), _name(a)) for a, b in read(f"data/raw_data/{folder}/{file}")]


def _positives(edges: list[tuple[str, str]]) -> Table:
    return [_PAIR, *((a, b, "1") for a, b in dict.fromkeys(edges) if a != b)]
