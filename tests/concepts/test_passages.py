"""Lessons in lectures. Each segment lasts 30 seconds, and none has case or punctuation."""

from prereq.learn.lectures.lecture import read_lectures
from prereq.learn.lectures.topics import topic_starts

SWAPS = ["we swap two rows and the sign flips", "the sign of a swap comes from the rows"] * 5
COFACTORS = ["a cofactor is a smaller minor", "strike out a line to get the minor and the cofactor"] * 5
VOLUMES = ["a box has edges and a volume", "double the edges of the box and see the volume"] * 5


def course(material, **lectures):
    for number, (title, segments) in enumerate(lectures.items(), 1):
        material.video(title, segments).tables["resources"][-1].update(reading_order=number, position=number)
    return material


def passages(material, concept="Cofactor", **more):
    return [(row["resource"], row["start"], row["end"]) for row in material.lessons(concept, **more)]


def test_a_lecture_is_cut_where_its_words_change(material):
    course(material, talk=SWAPS + COFACTORS + VOLUMES)._write()
    assert [topic_starts(lecture).tolist() for lecture in read_lectures(material.folder)] == [[0, 300, 600]]


def test_the_explanation_beats_the_agenda_a_later_use_and_a_review(material):
    agenda = ["today we get to the cofactor and the cofactor is a joy"]
    course(material, first=agenda + SWAPS[1:] + COFACTORS + VOLUMES, second=COFACTORS * 2, review=COFACTORS * 3)
    assert passages(material) == [("first", 300, 600)]


def test_chapter_marks_are_the_topics_and_their_titles_are_believed(material):
    course(material, talk=SWAPS + COFACTORS + VOLUMES)
    marks = {0: "Intro", 200: "Cofactors", 700: "Parallelepiped"}
    material.tables["resources"][0]["chapters"] = [{"start": at, "title": title} for at, title in marks.items()]
    assert passages(material) == [("talk", 200, 700)]
    assert passages(material, "Parallelepiped") == [("talk", 700, 900)]


def test_a_lecture_that_names_a_concept_only_in_its_title_teaches_it_whole(material):
    assert passages(course(material, Cofactors=SWAPS)) == [("Cofactors", 0, 300)]
