"""The serving install's libraries are enough to answer from a copy of `releases/`."""

import json
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from made_school import OHM, make_school

ROOT = Path(__file__).parents[2]
PLATFORM, SERVING = (
    tomllib.loads((ROOT / file).read_text())["project"] for file in ("pyproject.toml", "serving/pyproject.toml")
)
# None in `sys.modules` makes an import fail as if the library were not installed.
HIDE = "import json, sys; sys.modules.update(dict.fromkeys(json.loads(sys.argv.pop(1))))\n"
COMMAND = "from prereq.cli import main; main()"
OVER_HTTP = """
import threading, urllib.request
from prereq.serve.guide.guide import Guide
from prereq.serve.server import access, app

listener, token = app.listen("127.0.0.1", 0), "a-token-for-the-tests"
server = app.create_server(app.create_app(Guide(sys.argv[1]), access.Access(token)))
threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
for route in sys.argv[2:]:
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/{route}"
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"})
    print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read().decode())
"""


def installed_with(requirements):
    needed = [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate({"extra": ""})]
    return {
        name for each in needed for name in {canonicalize_name(each.name), *installed_with(requires(each.name) or [])}
    }


@pytest.fixture(scope="module")
def python():
    allowed = installed_with(SERVING["dependencies"]) | {"prereq-platform"}
    hidden = [
        package
        for package, libraries in packages_distributions().items()
        if allowed.isdisjoint(map(canonicalize_name, libraries))
    ]

    def run(code, *arguments, status=0):
        command = [sys.executable, "-c", HIDE + code, json.dumps(hidden), *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    home, root = make_school(tmp_path_factory.mktemp("school")), tmp_path_factory.mktemp("copy")
    shutil.copytree(home.releases, root / "releases")
    return root


def test_it_agrees_with_the_platform_on_versions():
    assert set(SERVING["dependencies"]) <= set(PLATFORM["dependencies"])
    assert [SERVING[key] == PLATFORM[key] for key in ("version", "requires-python", "scripts")] == [True] * 3


def test_its_commands_answer_and_the_others_say_what_they_need(python, copy):
    assert "serve" in python(COMMAND, "--help")
    assert "Voltage" in python(COMMAND, "path", OHM, "--home", copy)
    assert "Voltage" in python(COMMAND, "search", "What makes a voltage?", "--home", copy)
    assert "cartridge.imscc" in python(COMMAND, "export", "--out", copy / "out", "--home", copy)
    assert "the whole platform" in python(COMMAND, "doctor", "--home", copy, status=1)


def test_it_serves_pages_and_paths(python, copy):
    routes = ["explorer", "search?q=curent", "next", "why?prerequisite=Charge&dependent=Current", "path?target=Current"]
    answers = python(OVER_HTTP, copy, "", "docs", *(f"api/collections/school/{route}" for route in routes))
    assert json.loads(answers.splitlines()[-1])[-1]["item"] == "Current"
