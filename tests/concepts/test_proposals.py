import pytest

from prereq.learn.concepts.merge import Term, merge_volumes
from prereq.text.acronyms import abbreviates
from prereq.text.scan import key

# A subject that the reference curriculum does not cover.
WEAVING = [
    (
        "Setting Up",
        "Marta Quill bought a lamp and a rabbit before she began to weave. She put the lamp on the table, and the "
        "rabbit slept under the lamp. The threads that run along the loom are called the *warp*. The warp must be "
        "tight, since a slack warp tangles. The thread that crosses them is called the *weft*. We beat the weft down "
        "after each row, so that the weft hides the warp.",
    ),
    (
        "Heddles",
        "h = w / 2 + heddle = = =\nA *heddle* is a wire with an eye that lifts one thread of the warp (Fig. 2.1). "
        "Each heddle hangs in a frame, and a bent heddle should be replaced. Some threads go up and the others stay "
        "down. This gap is called the *shed*. The shuttle passes through the shed, and then the shed is closed.",
    ),
    (
        "Patterns",
        "A *twill weave* is a pattern in which the weft passes over two threads and under one. A twill weave drapes "
        "well, and twill weaves hide stains. The *ends per inch* (EPI) is the number of threads in one inch of the "
        "warp. A fine cloth has a high EPI. The *selvedge*, also called the listing, is the firm edge of the cloth. "
        "Marta Quill always checks the selvedge before she trims the tassel.",
    ),
    ("Exercises", "A *flibbet* is a small knot. Tie a flibbet, and then undo the flibbet.", "exercises"),
]
CIRCUITS = [
    (
        "Electric Current",
        "An *electric current* is a flow of electric charge through a conductor. The current is the same all round a "
        "series circuit, and an ammeter shows the current. A larger potential difference drives a larger current. "
        "The work done on each unit of charge by a cell is called the *electromotive force* (emf). The emf of a cell "
        "falls with age. The red wire is called the *live wire* (or positive), and the live wire holds the fuse.",
    ),
    (
        "Changing Fields",
        "The *displacement* is the shortest distance from the start of a path to its end. A displacement has a "
        "direction. A changing electric field acts as a source of a magnetic field. This effect is called the "
        "*displacement current*. Inside a capacitor there is only a displacement current.",
    ),
]


@pytest.mark.parametrize("enabled", [True, False])
def test_defined_terms_are_concepts_and_props_people_and_exercises_are_not(material, enabled):
    found = material.book("weaving", WEAVING).concepts(curriculum={"enabled": enabled}).keys()
    assert found >= {"Warp", "Weft", "Heddle", "Shed", "Twill weave", "Selvedge"}
    assert not found & {"Lamp", "Rabbit", "Marta Quill", "Flibbet", "Setting up", "Patterns", "Twill weaves"}


def test_plain_text_in_a_sheet_gives_concepts(material):
    for title, text in WEAVING[:3]:
        material.listed(title, title, text.replace("*", ""))
    assert material.concepts().keys() >= {"Warp", "Weft", "Heddle", "Twill weave"}


def test_speech_without_capitals_or_full_stops_gives_concepts(material):
    said = [
        "hello everybody so today we look at what is called the standard deviation and why we need it",
        "the standard deviation is a measure of how far the values lie from the mean",
        "so we take my shoe sizes and we find the variance and the root of the variance is the standard deviation",
    ]
    found = material.video("Spread", said).concepts()
    assert "Standard deviation" in found
    assert not found.keys() & {"Shoe sizes", "Hello"}


def test_titles_alone_give_few_concepts(material):
    titles = [
        "Introduction",
        "Photosynthesis",
        "Introduction to Osmosis",
        "Week 2 Review",
        "THE NITROGEN CYCLE",
        "Quiz",
    ]
    for number, title in enumerate(titles):
        material.listed(f"v{number}", title)
    assert material.concepts().keys() == {"Photosynthesis", "Osmosis", "Nitrogen cycle"}


def test_the_description_is_the_defining_sentence_with_what_it_points_back_to(material):
    found = material.book("weaving", WEAVING).concepts()
    assert found["Heddle"]["description"] == "A heddle is a wire with an eye that lifts one thread of the warp."
    assert found["Shed"]["description"] == "Some threads go up and the others stay down. This gap is called the shed."


def test_a_formula_is_never_a_description(material):
    found = material.book(
        "b", [("Capacitance", "U QV CV Q C = = = *capacitance* = 2.\ncapacitance Q V = =")]
    ).proposals()
    assert found["Capacitance"]["description"] is None


def test_abbreviations_and_stated_synonyms_are_aliases(material):
    found = material.book("weaving", WEAVING).book("circuits", CIRCUITS).proposals()
    assert found["Ends per inch"]["aliases"] == ["EPI"]
    assert found["Electromotive force"]["aliases"] == ["emf"]
    assert not found.keys() & {"EPI", "Emf", "EMF"}


def test_synonyms_merge_and_senses_do_not(material):
    found = material.book("circuits", CIRCUITS).concepts()
    assert found["Electric current"]["aliases"] == ["current"]
    assert "Current" not in found
    assert found["Displacement"]["aliases"] == found["Displacement current"]["aliases"] == []


@pytest.mark.parametrize(("more", "laws"), [("", 1), ("Its rival is called *Quill's law of twist*.", 3)])
def test_a_person_s_law_is_one_concept_unless_there_are_several(material, more, laws):
    text = "Cloth shrinks as it dries. This is called *Quill's law of shrinkage*. *Quill's law* is a rule for wool. "
    found = material.book("weaving", [*WEAVING, ("Washing", text + more)]).proposals()
    assert sum(name.startswith("Quill's law") for name in found) == laws


def test_two_wordings_of_one_law_merge_beside_another_law_of_that_person(material):
    text = (
        "Cloth shrinks as it dries. This is called *Quill's law of shrinkage*. It is known as *Quill's law of wool "
        "shrinkage*. Its rival is called *Quill's law of twist*."
    )
    found = material.book("weaving", [*WEAVING, ("Washing", text)]).proposals()
    assert sum(name.endswith("shrinkage") and name.startswith("Quill") for name in found) == 1
    assert found["Quill's law of twist"]["aliases"] == []


def test_a_rewording_in_brackets_is_an_alias(material):
    text = "Yarn from two strands is called *doubled yarn* (folded yarn). Folded yarn is strong, so use folded yarn."
    found = material.book("weaving", [*WEAVING, ("Spinning", text)]).proposals()
    (name,) = found.keys() & {"Doubled yarn", "Folded yarn"}
    assert len(found[name]["aliases"]) == 1


@pytest.mark.parametrize("name", ["C++", "F#", ".NET", "Node.js", "TCP/IP", "I/O", "Na+/K+ pump", "IPv6", "Vitamin D"])
def test_signs_numerals_and_letters_are_part_of_a_name(material, name):
    text = (
        "The tool that most weavers now use is called {0}. Looms with {1} are fast, because {1} never tires. "
        "A weaver who knows {1} can mend it. The price of {1} is low."
    )
    found = material.book("weaving", [*WEAVING, (name, text.format(f"*{name}*", name))]).concepts().keys()
    assert name in found
    assert not found & {"C", "F", "NET", "Node", "Js", "TCP", "IP", "I", "O", "Na+", "K+ pump", "Vitamin"}


def test_a_short_form_with_two_meanings_joins_neither_to_the_other(material):
    text = "A rule of this kind is called *{0}* (MAC). Most firms use {0}. The *MAC* is strict, and MAC is old."
    meanings = ["mandatory access control", "media access control"]
    found = material.book("b", [(name.title(), text.format(name)) for name in meanings]).concepts()
    assert [found[name.capitalize()]["aliases"] for name in meanings] == [["MAC"], ["MAC"]]
    assert "MAC" not in found


def test_a_clipped_name_is_an_alias(material):
    text = (
        "A request to the kernel is called a *system call*. Each system call has a number. A *syscall* is slow, so "
        "programs make few syscalls. The cost of a syscall is high."
    )
    found = material.book("b", [("System Calls", text)]).concepts()
    assert found["System call"]["aliases"] == ["syscall"]


def test_an_unrelated_book_leaves_the_concepts_of_another_alone(material):
    sea = "A steady flow of sea water is called a *gyre*, also called a twill weave. A gyre is warm, and gyres move."
    before = material.book("weaving", WEAVING).concepts()
    after = material.book("sea", [("Gyres", sea), ("Ports", "Boats come and go all day. " * 800)]).concepts()
    assert {name: after[name] for name in before} == before


def test_a_name_that_one_subject_takes_from_an_alias_is_still_one_concept():
    def term(name, confidence, volume, *aliases):
        return Term(name, key(name), confidence, True, (volume, 0), False, None, aliases)

    algorithms = [term("Priority queue", 0.8, 0, "Heap"), term("Tree", 0.9, 0)]
    structures = [term("Heap", 0.99, 1), term("Tree", 0.9, 1)]
    memory = [term("Heap", 0.5, 2), term("Pointer", 0.9, 2)]
    assert sorted(each.name for each in merge_volumes([algorithms, structures, memory])) == ["Heap", "Pointer", "Tree"]


def test_a_word_s_first_letters_abbreviate_no_longer_phrase():
    assert abbreviates(("epi",), ("end", "per", "inch"))
    assert not abbreviates(("str",), ("string", "table"))


def test_an_everyday_word_is_no_alias(material):
    assert material.book("circuits", CIRCUITS).concepts()["Live wire"]["aliases"] == []


def test_the_curriculum_gives_no_synonyms_when_it_is_off(material):
    assert (
        material.book("circuits", CIRCUITS).concepts(curriculum={"enabled": False})["Electric current"]["aliases"] == []
    )


@pytest.mark.parametrize("entry", ["*tassel* a tuft of loose threads", "Tassel: a tuft of loose threads"])
def test_a_glossary_makes_its_terms_concepts_and_describes_them(material, entry):
    glossary = (
        "Glossary",
        f"{entry}\nbobbin: a reel that no section names\nh = w: a formula for the height",
        "glossary",
    )
    found = material.book("weaving", [*WEAVING, glossary]).concepts()
    assert found["Tassel"]["description"] == "Tassel: a tuft of loose threads"
    assert not found.keys() & {"Bobbin", "H = w"}


def test_an_index_raises_confidence(material, tmp_path):
    before = material.book("weaving", WEAVING).proposals()
    after = material.book("weaving", [("Index", "heddle, 2, 4\nweave, twill, 3 warp, 1", "index")]).proposals()
    assert {name for name in before if after[name]["confidence"] > before[name]["confidence"]} == {
        *("Heddle", "Twill weave", "Warp")
    }


def test_a_word_that_is_only_part_of_longer_concepts_is_none_itself(material):
    for title in ("Angular Momentum", "Air Pollution", "Water Pollution", "Noise Pollution"):
        material.listed(title)
    found = material.proposals(concepts={"min_confidence": 0.05})
    assert [found[name]["is_proposed"] for name in ("Air pollution", "Pollution")] == [True, False]


def test_near_misses_are_kept_below_the_threshold(material):
    found = material.book("weaving", WEAVING).proposals(concepts={"min_confidence": 0.8}).values()
    assert {(row["is_proposed"], row["confidence"] >= 0.8) for row in found} == {(True, True), (False, False)}


def test_the_number_of_concepts_has_no_cap(material):
    names = [
        f"{a}{b}{c}ite"
        for a in ("bar", "cor", "dun", "fen", "gal", "hem")
        for b in "aeiou"
        for c in "bcdfghjklmnpqrstvwxz"
    ]
    sentence = "A rock of kind {0} is called *{1}*. The {1} is hard, and {1} is rare."
    material.book("rocks", [(f"Rock {n}", sentence.format(n, name)) for n, name in enumerate(names)])
    assert material.concepts().keys() >= {name.capitalize() for name in names}


@pytest.mark.parametrize("text", [None, "", " \n", "= 1 + 2", "the", "\u6570\u5b66\u3002", "(" * 50, "a-" * 5000])
def test_text_with_nothing_in_it_gives_nothing(material, text):
    assert material.listed("1", None, text).concepts() == {}
    assert material.coverings(["Heddle"]) == []


def test_no_material_gives_nothing(material):
    assert material.proposals() == {}
    assert material.coverings(["Heddle"]) == []
