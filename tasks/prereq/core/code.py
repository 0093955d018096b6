"""What code contributes to a fingerprint, so that no result is older than what made it."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path
from sysconfig import get_path
from typing import NamedTuple

from prereq.core import bundled
from prereq.core.cache import file_digest, fingerprint
from prereq.core.files import write_text
from prereq.core.home import USER_CACHE

_PACKAGE = Path(__file__).parents[1]
_MODULE_NAME = re.compile(r"\bprereq(?:\.\w+)+\.?")


class _Parsed(NamedTuple):
    stamp: str
    digest: str
    imports: list[str]  # dotted names. One that ends in a dot stands for a whole package
    bundles: list[str]  # names in `core/bundled.py`


@cache
def code_digest(*parts: str) -> str:
    """Covers modules or folders such as `text/encoder.py`, and all that they reach.

    That is the modules which they import, even inside functions, the data files beside those, the dbt project or the
    suites where they are used, and the versions of the libraries. Comments, docstrings and layout do not count.
    """
    reached = _reach([file for part in parts for file in _files(_PACKAGE / part)])
    packages = {name.partition(".")[0] for parsed in reached.values() for name in parsed.imports} - {"prereq"}
    digests = sorted((file.name, parsed.digest) for file, parsed in reached.items())
    return fingerprint(digests, {package: _libraries().get(package) for package in packages})


def module_digest(name: str) -> str:
    """The same for a module's dotted name."""
    return code_digest(f"{name.removeprefix('prereq.').replace('.', '/')}.py")


def _reach(waiting: list[Path]) -> dict[Path, _Parsed]:
    # Parsing takes seconds, so what it finds in a file is kept until the file is touched.
    memo = USER_CACHE / "code" / fingerprint(str(_PACKAGE), file_digest(Path(__file__)))
    known = json.loads(memo.read_bytes()) if memo.exists() else {}
    reached: dict[Path, _Parsed] = {}
    is_stale = False
    while waiting:
        if (file := waiting.pop()) in reached:
            continue
        status = file.stat()
        stamp = f"{status.st_size}:{status.st_ctime_ns}"
        if known.get(str(file), [None])[0] != stamp:
            known[str(file)], is_stale = _parse(file, stamp), True
        parsed = reached[file] = _Parsed(*known[str(file)])
        waiting += [module for name in parsed.imports for module in _modules(name)]
        waiting += [asset for name in parsed.bundles for asset in _files(getattr(bundled, name))]
        waiting += _data_in(file.parent) if file.suffix == ".py" else []
    if is_stale:
        write_text(memo, json.dumps(known))
    return reached


def _parse(file: Path, stamp: str) -> _Parsed:
    if file.suffix != ".py":
        return _Parsed(stamp, file_digest(file), [], [])
    tree, imports, bundles = ast.parse(file.read_bytes()), set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant() as docstring):
                docstring.value = ""
            case ast.If(test=ast.Name("TYPE_CHECKING")):
                node.body = [ast.Pass()]
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                imports |= {alias.name for alias in names}
            case ast.ImportFrom(module, names):
                imports |= {f"{module}.{alias.name}" for alias in names}
            case ast.Constant(str(text)):  # a name for `import_module`, or code for a child process
                imports.update(_MODULE_NAME.findall(text))
            case ast.Attribute(ast.Name("bundled"), name):
                bundles.add(name)
    return _Parsed(stamp, fingerprint(ast.unparse(tree)), sorted(imports), sorted(bundles))


@cache
def _modules(name: str) -> list[Path]:
    """The files that importing this runs, less the package's own `__init__.py`, which only opens the Python API."""
    top, *parts = name.split(".")
    if top != "prereq":
        return []
    places = [_PACKAGE.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
    files = [file for place in places for file in (place / "__init__.py", place.with_suffix(".py")) if file.is_file()]
    return files + (list(_files(places[-1])) if name.endswith(".") and places[-1].is_dir() else [])


@cache
def _data_in(package: Path) -> list[Path]:
    """Its files that are not code, and those of its folders that are not packages."""
    places = (place for place in package.iterdir() if not (place / "__init__.py").exists())
    return [file for place in places for file in _files(place) if file.suffix != ".py"]


def _files(place: Path) -> Iterator[Path]:
    if place.name.startswith(".") or place.name == "__pycache__":
        return
    if place.is_dir():
        yield from (file for inner in place.iterdir() for file in _files(inner))
    else:
        yield place


@cache
def _libraries() -> dict[str, dict[str, str]]:
    """By the name that imports them, the installed libraries and their versions."""
    installed = Path(get_path("purelib"))
    memo = USER_CACHE / "code" / fingerprint(str(installed), installed.stat().st_ctime_ns)
    if not memo.exists():
        found = {
            package: {name: version(name) for name in names} for package, names in packages_distributions().items()
        }
        write_text(memo, json.dumps(found))
    return json.loads(memo.read_bytes())
