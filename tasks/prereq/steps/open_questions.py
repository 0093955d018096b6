"""What a language model has yet to be asked about the live release, for `prereq ask`."""

from collections.abc import Iterator

from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.files import link_tables, scratch
from prereq.core.home import Home
from prereq.core.settings.root import Settings
from prereq.learn.language_model import concepts, prerequisites
from prereq.learn.language_model.requests import Request, pack
from prereq.learn.language_model.store import Store
from prereq.publish.warehouse.build import tables_in


def open_requests(home: Home, settings: Settings, store: Store) -> Iterator[tuple[str, list[Request]]]:
    """By collection."""
    release = home.live_release()
    for name, build in manifest.read(release).collections.items():
        if not build.inputs:
            continue
        folder = manifest.collection_folder(release, name)
        if not (folder / "lake").exists():
            raise UserError(f"{name} was built by an earlier prereq. Run `prereq run` first.")
        with scratch(home.cache) as tables:
            link_tables(tables_in([folder, folder / "lake"]), tables)
            questions = concepts.questions(tables) if (tables / "proposals.parquet").exists() else []
            questions += prerequisites.questions(tables, settings)
        yield name, list(pack(store.unanswered(questions), settings.language_model))
