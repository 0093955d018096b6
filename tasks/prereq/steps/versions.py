"""What the code contributes to fingerprints."""

from importlib.metadata import version
from pathlib import Path

import prereq
from prereq.core import bundled
from prereq.core.cache import file_digest, fingerprint
from prereq.core.settings.root import Settings
from prereq.text.vectors import identity

CODE = version("prereq-platform")


def code_fingerprint(settings: Settings) -> str:
    """Changes with any code, dbt model, suite or model file, so that no table is older than what made it.

    Dumps, books and recordings take too long to redo so freely. Their steps have a VERSION to raise by hand.
    """
    package = Path(prereq.__file__).parent
    files = [*package.rglob("*.py"), *package.glob("publish/warehouse/**/*.sql"), *bundled.EXPECTATIONS.glob("*.yml")]
    files += [*bundled.DBT.glob("models/**/*.*"), *bundled.DBT.glob("macros/*")]
    files += [settings.textbooks.model] if settings.textbooks.model else []
    return fingerprint(sorted(map(file_digest, files)), identity(settings.embedding))
