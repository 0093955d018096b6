"""Where things lie in a home."""

from dataclasses import dataclass
from pathlib import Path

import platformdirs

from prereq.core.errors import UserError

# The layout of a home's releases. Raising it needs a tested conversion in `schema/migration/`.
FORMAT = 3
# Text vectors and converted models are kept per user, so that homes share them.
USER_CACHE = platformdirs.user_cache_path("prereq")


@dataclass(frozen=True)
class Home:
    root: Path

    def __post_init__(self) -> None:
        if "?" in str(self.root):
            raise UserError(f"DuckDB cannot write under a path with a question mark. Rename {self.root}.")

    @property
    def sources(self) -> Path:
        return self.root / "sources"

    @property
    def collections(self) -> Path:
        return self.sources / "collections"

    @property
    def settings_file(self) -> Path:
        return self.root / "prereq.toml"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def last_run(self) -> Path:
        """Touched when a run ends. A quiet night publishes nothing, so releases don't show freshness."""
        return self.cache / "last-run"

    @property
    def downloads(self) -> Path:
        return self.root / "downloads"

    @property
    def data_docs(self) -> Path:
        return self.root / "data_docs"

    @property
    def run_reports(self) -> Path:
        return self.root / "runs"

    @property
    def answers(self) -> Path:
        """What a language model has said. It cost money, so it is not cache."""
        return self.root / "answers"

    @property
    def airflow(self) -> Path:
        return self.root / "airflow"

    @property
    def releases(self) -> Path:
        return self.root / "releases"

    @property
    def live_pointer(self) -> Path:
        return self.releases / "LIVE"

    @property
    def warehouse(self) -> Path:
        """The analysts' copy. The product never opens it: see `live_release`."""
        return self.root / "warehouse.duckdb"

    @property
    def warehouse_copies(self) -> Path:
        """Where `warehouse` links to."""
        return self.root / ".warehouse"

    def old_warehouse_copies(self) -> list[Path]:
        """The folders of the copies that `warehouse` no longer links to."""
        current = self.warehouse.resolve().parent
        return [folder for folder in self.warehouse_copies.glob("*") if folder.resolve() != current]

    def check_outside(self, out: Path) -> None:
        for folder in (self.sources, self.releases):
            if out.resolve().is_relative_to(folder.resolve()):
                raise UserError(f"{out} is in {folder.name}/, which this command never changes. Choose another --out.")

    def require_sources(self) -> None:
        """A disk that is not mounted must not be taken for a home whose sources were all deleted."""
        if not self.sources.is_dir():
            raise UserError(f"{self.root} has no sources/ folder. Put each collection in sources/collections/NAME/.")

    def step(self, name: str, key: str) -> Path:
        """The folder that holds a step's output for one fingerprint."""
        return self.cache / name / key

    def live_release(self) -> Path:
        """The folder of the live release, with its own immutable `warehouse.duckdb`."""
        if not self.live_pointer.exists():
            raise UserError(f"{self.root} has no release yet. Run `prereq run` first.")
        release = self.releases / self.live_pointer.read_text().strip()
        if not (release / "manifest.json").exists():
            raise UserError(f"The live release {release} is missing. Restore it, or use `prereq rollback ID`.")
        return release
