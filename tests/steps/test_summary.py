from types import SimpleNamespace

import pytest

from prereq.core import lake
from prereq.steps import summary

FALLBACKS = [
    {"level": level, "model": model, "status": "fallback"}
    for level, model in [("concept", "gkrom"), ("resource", "autoreq"), ("concept", "clickstream")]
]


@pytest.fixture
def warnings(tmp_path, caplog, monkeypatch):
    """The warnings that a run gives for a collection with these tables."""
    caplog.set_level("INFO", summary.log.name)
    monkeypatch.setattr(summary.log, "handlers", [caplog.handler])
    monkeypatch.setattr(summary.log, "propagate", False)

    def report(**tables):
        for table in ("concepts", "edges", "needs", "models", "given_labels", "reviews"):
            lake.write(tmp_path, table, "c", tables.get(table, []))
        summary.summarise(
            SimpleNamespace(name="c", results={"marts": tmp_path, "ingested": tmp_path}, run=SimpleNamespace(dumps=[]))
        )
        return [message for message in caplog.messages if message.startswith("Warning")]

    return report


def test_with_no_labels_one_line_says_what_to_do(warnings, caplog):
    assert warnings(models=FALLBACKS, needs=[{"decided_by": "model"}]) == []
    assert "ask a language model or approve them" in caplog.messages[-1]


def test_with_few_labels_one_line_names_the_models_but_not_for_lack_of_clicks_or_at_an_unlabelled_level(warnings):
    [line] = warnings(models=FALLBACKS, reviews=[{"label": 1, "level": "concept"}], needs=[{"decided_by": "verdict"}])
    assert "train gkrom for concepts." in line


def test_a_name_that_was_not_proposed_is_pointed_out(warnings):
    concepts = [{"concept": "Force", "origin": "proposed"}, {"concept": "Froce", "origin": "labels"}]
    assert warnings(concepts=concepts[1:], given_labels=[{"label": 1}]) == []
    [line] = warnings(concepts=concepts, reviews=[{"label": 1}])
    assert line.endswith('spelling of "Froce".')
