import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from homes import SCHOOL, contents, copy, prereq, school_home, write


@dataclass
class Night:
    """A home with a live release and new sources of every kind, and its tables before and after a run."""

    home: Path
    before: dict
    after: dict
    log: str


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Sums differ in their last digits between thread counts, and these tests compare whole tables."""
    os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture(scope="session")
def night(tmp_path_factory):
    root = tmp_path_factory.mktemp("night")
    home = root / "home"
    write(home / SCHOOL / "concept_labels.csv", "prerequisite,dependent\nAddition,Multiplication\n")
    write(home / "prereq.toml", 'models = ["rules"]\n')
    prereq(home, "run")
    before = contents(home)
    shutil.rmtree(home / "sources")
    school_home(home)
    write(home / "sources/collections/other/concept_labels.csv", "prerequisite,dependent\na,b\nb,c\n")
    undisturbed = copy(home, root / "undisturbed")
    prereq(undisturbed, "run")
    (home / "cache/airflow.log").unlink()
    return Night(home, before, contents(undisturbed), (undisturbed / "cache/airflow.log").read_text())


@pytest.fixture
def home(night, tmp_path):
    return copy(night.home, tmp_path / "home")
