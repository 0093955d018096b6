"""What code contributes to a fingerprint, so that no result is older than what made it."""

import ast
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path
from sysconfig import get_path

from prereq.core import bundled
from prereq.core.cache import file_digest, fingerprint
from prereq.core.files import write_text
from prereq.core.home import USER_CACHE

_PACKAGE = Path(__file__).parents[1]


@cache
def code_digest(*parts: str) -> str:
    """Covers the code and data files of folders or modules such as `text/encoder.py`, and the libraries they import.

    Comments, docstrings and layout do not count.
    """
    places = [bundled.EXPECTATIONS if part == "expectations" else _PACKAGE / part for part in parts]
    files = [file for place in places for file in _files(place)]
    # Parsing takes a second, so its result is kept until a file is touched or a library is installed.
    stamps = [(str(path), path.stat().st_ctime_ns) for path in [*files, Path(get_path("purelib"))]]
    memo = USER_CACHE / "code" / fingerprint(stamps)
    if not memo.exists():
        write_text(memo, _digest(files))
    return memo.read_text()


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    return sorted(file for file in place.rglob("*") if file.is_file() and "__pycache__" not in file.parts)


def _digest(files: list[Path]) -> str:
    digests, imported = [], set()
    for file in files:
        if file.suffix != ".py":
            digests.append(file_digest(file))
            continue
        tree = ast.parse(file.read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""  # a docstring
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module or "")
        digests.append(ast.unparse(tree))
    packages = {name.partition(".")[0] for name in imported} - {"prereq"}
    libraries = {library for package in packages for library in _libraries().get(package, [])}
    return fingerprint(digests, {library: version(library) for library in libraries})


_libraries = cache(packages_distributions)
