"""A dbt project of the home's own: its `dbt/` folder, with prereq's models as a package and a release's data."""

import shutil
from pathlib import Path
from typing import Any

import yaml

from prereq.core import bundled, manifest
from prereq.core.cache import file_digest, fingerprint
from prereq.core.dbt import DbtError
from prereq.core.files import link_tables
from prereq.core.home import Home
from prereq.core.settings.root import Settings
from prereq.publish.warehouse.build import tables_in, variables
from prereq.schema.migration import current

DATABASE = "warehouse.duckdb"
# dbt writes these. A workspace keeps them from one use to the next, so that dbt parses only what changed.
_OUTPUTS = ("target", "logs")
_USED = {"seed", "labels"}  # an old release may record other settings that no longer exist


def own_files(home: Home) -> dict[Path, Path]:
    """The files in the home's `dbt/`, by their paths within it."""
    folder = home.root / "dbt"
    files = {file.relative_to(folder): file for file in sorted(folder.rglob("*")) if file.is_file()}
    return {
        path: file
        for path, file in files.items()
        if path.parts[0] not in _OUTPUTS and not any(part.startswith(".") for part in path.parts)
    }


def own_digest(home: Home) -> str:
    """What the home's own models add to the fingerprint of a release."""
    digests = {}
    for path, file in own_files(home).items():
        try:
            digests[path.as_posix()] = file_digest(file)
        except OSError as error:  # building reports it, and the graph must still go live
            digests[path.as_posix()] = str(error)
    return fingerprint(digests)


def prepare(home: Home, release: Path, settings: dict[str, Any], folder: Path) -> None:
    """Write into `folder` all that dbt needs but the database. `settings` are those that the release records."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        if old.name not in _OUTPUTS and not old.name.startswith(DATABASE):
            _delete(old)
    for path, file in own_files(home).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / path)
    package = folder / "dbt_packages" / "prereq"
    shutil.copytree(bundled.DBT, package, ignore=shutil.ignore_patterns(*_OUTPUTS), dirs_exist_ok=True)
    shutil.copyfile(package / "profiles.yml", folder / "profiles.yml")
    _write_project(
        folder / "dbt_project.yml", Settings.model_validate({key: settings[key] for key in _USED & set(settings)})
    )
    for number, lake in enumerate(sorted(release.glob("collections/*/lake"))):
        link_tables(tables_in([lake.parent, lake]), folder / "lake" / str(number))


def prepare_live(home: Home, folder: Path) -> None:
    """With a copy of the live release's database, which keeps what dbt builds in it until the next release."""
    release = home.live_release()
    prepare(home, current(release), manifest.read(release).settings, folder)
    source = current(release) / DATABASE
    note = folder / f"{DATABASE}.source"
    if not ((folder / DATABASE).exists() and note.exists() and note.read_text(encoding="utf-8") == str(source)):
        for old in folder.glob(f"{DATABASE}*"):
            _delete(old)
        shutil.copyfile(source, folder / DATABASE)
        note.write_text(str(source), encoding="utf-8")


def _write_project(file: Path, settings: Settings) -> None:
    """The home may bring a project file of its own, but not a profile, a target folder or telemetry."""
    try:
        own = dict(yaml.safe_load(file.read_bytes()) or {}) if file.exists() else {}
        flags = dict(own.get("flags") or {}) | {"send_anonymous_usage_stats": False, "version_check": False}
        merged = {"profile": "prereq", "flags": flags, "vars": dict(own.get("vars") or {}) | variables(settings)}
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise DbtError(f"dbt/dbt_project.yml cannot be read: {error}") from error
    own.pop("target-path", None)
    file.write_text(yaml.safe_dump({"name": "home"} | own | merged), encoding="utf-8")


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()
