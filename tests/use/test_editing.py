import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from api_client import API, EDITOR, edit, path, start
from made_school import KIRCHHOFF, OHM, concept_id, make_school, school_tables
from prereq.corrections import edits

WHOLE_PATH = ["Charge", "Rabbits", "Reflection", "Current", "Mirror", "Voltage", OHM]


@pytest.mark.parametrize(
    ("changes", "gone", "new"),
    [
        ([("deny", "Mirror", OHM)], {"Mirror", "Reflection"}, set()),
        ([("deny", "Reflection", OHM)], {"Mirror", "Reflection"}, set()),
        ([("deny", "Reflection", OHM), ("confirm", "Mirror", OHM)], {"Reflection"}, set()),
        ([("confirm", "Resistor", OHM)], set(), {"Resistor"}),
        ([("confirm", OHM, "Mirror")], {"Mirror", "Reflection"}, set()),
        ([("drop", "Rabbits")], {"Rabbits"}, set()),
        ([("approve", OHM, "Current; resistor")], {"Mirror", "Reflection", "Voltage", "Rabbits"}, {"Resistor"}),
        ([("approve", OHM)], set(WHOLE_PATH[:-1]), set()),
        ([("assume", "Voltage")], {"Voltage", "Rabbits"}, set()),
        ([("add", "=Atom"), ("confirm", "=atom", "Charge")], set(), {"=Atom"}),
        ([("rename", "Current", "Amps")], {"Current"}, {"Amps"}),
        ([("merge", "Flow", "Current")], set(), {"Énergie"}),
        ([("merge", "Charge", OHM)], {"Charge", "Voltage", "Rabbits"}, set()),
    ],
)
def test_an_edit_changes_the_path_at_once_and_can_be_undone(client, changes, gone, new):
    saved = edit(client, *changes)
    steps = path(client)
    assert set(steps) == set(WHOLE_PATH) - gone | new
    for place, name in enumerate(steps):
        needs = client.get(f"{API}/item", params={"name": name}).json()["prerequisites"]
        assert {each["item"] for each in needs} <= set(steps[:place])
    assert client.delete(f"{API}/edits/{saved['id']}", headers=EDITOR).json()["was_published"] is False
    assert path(client) == WHOLE_PATH


def test_a_confirmed_pair_outlasts_the_chain_that_implied_it(client):
    edit(client, ("deny", OHM, KIRCHHOFF))
    assert path(client, KIRCHHOFF) == ["Charge", "Rabbits", "Voltage", KIRCHHOFF]
    assert client.get(f"{API}/why?prerequisite=Voltage&dependent={KIRCHHOFF}").json()["relation"] == "direct"


def labelled(root, prerequisite, dependent, label):
    pair = {"collection": "school", "level": "concept", "prerequisite": prerequisite, "dependent": dependent}
    return start(make_school(root, labels=[*school_tables()["labels"], pair | {"label": label, "origin": "given"}]))


def certainties(client, target=OHM):
    return {step["item"]: step["certainty"] for step in client.get(f"{API}/path", params={"target": target}).json()}


def test_a_given_pair_that_predictions_imply_is_confirmed_and_outlasts_a_wrong_step(tmp_path):
    client = labelled(tmp_path, "Reflection", OHM, 1)
    assert certainties(client)["Reflection"] == "confirmed"
    edit(client, ("deny", "Mirror", OHM))
    steps = certainties(client)
    assert (steps["Reflection"], "Mirror" in steps) == ("confirmed", False)


@pytest.mark.parametrize("change", [("confirm", "Flow", "Mirror"), ("merge", "Flow", "Mirror")])
def test_an_edit_does_not_bring_back_a_step_that_an_earlier_run_saw_denied(tmp_path, change):
    client = labelled(tmp_path, "Énergie", OHM, 0)
    edit(client, change)
    assert "Énergie" not in path(client)
    edit(client, ("confirm", "Énergie", OHM))
    assert "Énergie" in path(client)


def test_verdicts_pass_on_with_a_merge(client):
    edit(client, ("deny", "Flow", OHM), ("merge", "Flow", "Mirror"))
    assert "Mirror" not in path(client)
    edit(client, ("confirm", "Rabbits", "Resistor"), ("merge", "Resistor", "Voltage"))
    assert certainties(client, "Voltage")["Rabbits"] == "confirmed"


def test_a_description_comes_with_a_rename(client):
    change = {"action": "rename", "item": "Current", "to": "Amps", "description": "Charge a second."}
    client.post(f"{API}/edits", json={"corrections": [change]}, headers=EDITOR)
    assert client.get(f"{API}/item?name=Amps").json()["summary"] == "Charge a second."


def test_old_names_and_ids_follow_a_rename_and_a_merge_and_a_pin_comes_first(client):
    edit(client, ("rename", "Current", "Amps"), ("merge", "Flow", "Amps"), ("pin", "Amps", "Batteries"))
    for name in ("Current", "flow", concept_id("Flow"), concept_id("Amperage")):
        item = client.get(f"{API}/item", params={"name": name}).json()
        assert (item["id"], item["item"], item["lessons"][0]["resource"]) == (concept_id("Current"), "Amps", "clip")


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        (("confirm", OHM, "Charge"), 409, f"Charge → Current → {OHM}"),
        (("deny", "Charge", OHM), 409, "contradicts what is confirmed"),
        (("approve", "Current", [OHM]), 409, "would close a cycle"),
        (("approve", "Current", "Charge; Nothing"), 404, "no concept"),
        (("confirm", "Flow", ["Mirror"]), 400, "Only approve"),
        (("drop", "Rabbits"), 409, "already dropped"),
        (("rename", "Flow", "current"), 409, "Merge the two"),
        (("add", "V = IR"), 409, "already means"),
        (("rename", "Flow", " "), 400, "1 to 200"),
        (("merge", "Flow", "flow"), 400, "Both names"),
        (("drop", "Mirror", OHM), 400, "use confirm or deny"),
        (("drop", "Nothing"), 404, "no concept"),
        (("explode", "Flow"), 422, "action"),
    ],
)
def test_a_bad_edit_saves_none_of_its_corrections(client, school, change, status, words):
    assert words in edit(client, ("drop", "Rabbits"), change, status=status)["detail"]
    assert not list(school.collections.glob("school/reviews/edits/*"))


def test_teachers_on_two_servers_at_once_lose_nothing(client, school):
    servers, names = [client, start(school)], [f"Idea {number}" for number in range(12)]

    def add(number):
        edit(servers[number % 2], ("add", names[number]), ("confirm", names[number], "Flow"))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, range(len(names))))
    assert set(path(start(school), "Flow")) == {*names, "Énergie", "Flow"}


def ask(client, route, **params):
    return client.get(f"{API}/{route}", params=params, headers=EDITOR).json()


def test_a_path_is_approved_when_all_its_steps_are_and_names_what_is_assumed(client, prereq, school):
    edit(client, ("approve", OHM, "Current;Voltage"), ("assume", "Voltage"))
    steps = ask(client, "path", target=OHM)
    assert [step["status"] for step in steps] == ["draft", "draft", "approved"]
    assert steps[-1]["assumed"] == ["Voltage", "Rabbits"]
    assert "approved every step" not in prereq("path", OHM, at=school)
    edit(client, ("approve", "Current", "Charge"), ("approve", "Charge"))
    text = prereq("path", OHM, at=school)
    assert "Assumed to be known: Voltage, Rabbits.\nA teacher has approved every step." in text
    assert "Perhaps also" not in text
    assert "Voltage" not in [step["item"] for step in ask(client, "next", limit=100)]


def test_a_preview_names_the_steps_and_every_cut_link_and_saves_nothing(client):
    rows = [{"action": "deny", "item": "Reflection", "to": OHM}, {"action": "confirm", "item": "Resistor", "to": OHM}]
    body = {"corrections": rows, "target": OHM}
    effects = client.post(f"{API}/preview", json=body, headers=EDITOR).json()
    cuts = [{"prerequisite": "Mirror", "dependent": OHM}]
    assert effects == {"gone": ["Reflection", "Mirror"], "come": ["Resistor"], "cuts": cuts, "notes": []}
    assert (path(client), ask(client, "edits")) == (WHOLE_PATH, [])
    saved = client.post(f"{API}/edits", json=body, headers=EDITOR).json()
    assert saved == effects | {"id": saved["id"]}
    undoing = client.post(f"{API}/edits/{saved['id']}/preview-undo", params={"target": OHM}, headers=EDITOR).json()
    assert (undoing["gone"], undoing["come"]) == (effects["come"], effects["gone"])


def test_a_teacher_who_is_outvoted_or_ties_is_told_at_once(client):
    edit(client, ("confirm", "Resistor", OHM), reviewer="Ann")
    (tie,) = edit(client, ("deny", "Resistor", OHM), reviewer="Cy")["notes"]
    assert "Yes: Ann. No: Cy. It is a tie" in tie and "Resistor" not in path(client)
    edit(client, ("confirm", "Resistor", OHM), reviewer="Bo")
    (outvoted,) = edit(client, ("deny", "Resistor", OHM), reviewer="cy")["notes"]
    assert "Yes: Ann, Bo. No: cy. Yes stands" in outvoted and "Resistor" in path(client)
    assert [(each["reviewer"], each["notes"]) for each in ask(client, "history", limit=1)] == [("cy", [outvoted])]
    assert not any(name in client.get(f"{API}/history").text for name in ("Ann", "Bo", "reviews/"))


def test_a_list_offers_what_is_ticked_and_then_the_likeliest_others(client):
    edit(client, ("deny", "Mirror", OHM))
    entries = [(entry["item"], entry["decided_by"]) for entry in ask(client, "needs", name=OHM)]
    assert entries == [("Current", "verdict"), ("Voltage", "model"), ("Resistor", None), ("Mirror", None)]


def test_a_name_is_free_again_after_a_rename_and_a_drop(client):
    edit(client, ("rename", "Mirror", "Glass"))
    edit(client, ("drop", "Glass"))
    edit(client, ("add", "Mirror"))
    edit(client, ("confirm", "Mirror", "Charge"))
    assert path(client, "Charge") == ["Mirror", "Charge"]
    edit(client, ("keep", "Glass"))
    assert {"Glass", "Reflection", "Mirror"} < set(path(client))


def test_a_second_drop_of_a_name_spares_the_lesson_with_that_title(client):
    edit(client, ("add", "Batteries"), ("drop", "Batteries"))
    edit(client, ("drop", "Batteries"), status=409)
    assert ask(client, "item", name="clip")["title"] == "Batteries"


def test_an_edit_that_a_spreadsheet_saved_again_is_read_and_a_broken_one_is_reported(client, school):
    file = school.collections / "school" / edits.file_of(edit(client, ("confirm", "Énergie", OHM))["id"])
    file.write_bytes(file.read_text(encoding="utf-8-sig").replace(",", ";").encode("windows-1252"))
    assert "Énergie" in path(start(school))
    assert ask(client, "edits")[0]["corrections"][0]["item"] == "Énergie"
    file.write_text("action,item\nexplode,Flow\n")
    assert "is not an action" in ask(client, "edits")[0]["notes"][0]
    assert path(start(school)) == WHOLE_PATH


def test_readers_do_not_wait_for_a_save(client, monkeypatch):
    is_written, may_end, save = threading.Event(), threading.Event(), edits.save

    def slow_save(*arguments):
        save(*arguments)
        is_written.set()
        assert may_end.wait(60)

    monkeypatch.setattr(edits, "save", slow_save)
    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(edit, client, ("drop", "Rabbits"))
        assert is_written.wait(60)
        assert path(client) == WHOLE_PATH
        may_end.set()
        saving.result()
    assert "Rabbits" not in path(client)
