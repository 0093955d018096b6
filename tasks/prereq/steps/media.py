"""Where the results for a collection's books and recordings lie in the cache."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from prereq.core.cache import fingerprint, rejection
from prereq.core.code import code_digest
from prereq.core.sources import cached_from
from prereq.ingest.speech import step as speech
from prereq.ingest.textbooks import step as textbooks
from prereq.ingest.textbooks.ocr.identity import ocr_identity
from prereq.steps import file_progress
from prereq.steps.collection import Collection, changed
from prereq.steps.run import Run

Folders = dict[str, Path]  # by a file's path within the collection

_DOING = {
    "books": "Parsing books",
    "scans": "Recognising scanned books",
    "captions": "Reading captions",
    "transcriptions": "Transcribing",
    "decoded": "Decoding",
}
_NOT_READ = "It is not read yet: the task that reads it was stopped, or ran before it came. The next run reads it."


@dataclass
class Media:
    collection: Collection

    @cached_property
    def books(self) -> Folders:
        return {path: self._folder("books", path, self._parser) for path in self.collection.having("book")}

    @cached_property
    def scans(self) -> Folders:
        paths = [path for path, at in self.books.items() if succeeded(at) and textbooks.pages_to_recognise(at)]
        return {path: self._folder("scans", path, self._parser) for path in paths}

    @cached_property
    def scanned_pages(self) -> Folders:
        """What OCR read, from which a newer parser makes the sections again."""
        return {path: self._folder("scanned_pages", path, ocr_identity()) for path in self.scans}

    @cached_property
    def sections(self) -> Folders:
        return self._usable(self.books | self.scans)

    @cached_property
    def caption_files(self) -> dict[str, list[str]]:
        """Those of each recording that has any, the best first. With no recording, the best stands for it."""
        return speech.pair_captions(self.collection.having("recording"), self.collection.having("captions"))

    @property
    def lectures(self) -> list[str]:
        return sorted({*self.collection.having("recording"), *self.caption_files})

    @cached_property
    def captions(self) -> Folders:
        """By recording."""
        key, files = speech.captions_key(), self.collection.files
        return {
            path: self._folder("captions", path, key, [(name.rpartition("/")[2], files[name].digest) for name in names])
            for path, names in self.caption_files.items()
        }

    @cached_property
    def captioned(self) -> Folders:
        """The recordings that need no speech recognition. Captions that were spoilt keep their last good content."""
        read = {path: at for path, at in self.captions.items() if not at.exists() or speech.has_transcript(at)}
        live, results = self.collection.run.live, self.collection.last_build.results
        for path in self.captions.keys() - read.keys():
            source, earlier = self.collection.files[path], self.collection.run.home.cache / results.get(path, "")
            is_same_recording = live and live.sources.get(source.path) == source.digest
            if (
                (is_same_recording or path in self.caption_files[path])
                and earlier.parent.name == "captions"
                and earlier.exists()
            ):
                read[path] = earlier
        return read

    @cached_property
    def transcriptions(self) -> Folders:
        paths = [path for path in self.collection.having("recording") if path not in self.captioned]
        # The name keeps one collection's terms out of another's transcripts.
        key = [speech.acoustic_key(self.collection.run.settings.speech), self.collection.name] if paths else None
        return {path: self._folder("transcriptions", path, key) for path in paths}

    @cached_property
    def language_model(self) -> Path:
        run, books = self.collection.run, [self.collection.files[path].digest for path in sorted(self.sections)]
        key = fingerprint(speech.language_model_key(run.settings.speech), self.collection.digests("sheet"), books)
        return run.home.step("language_models", key)

    @cached_property
    def decoded(self) -> Folders:
        run = self.collection.run
        if not speech.needs_decoding(run.settings.speech):
            return {}
        key = [self.language_model.name, speech.decoding_key(run.settings.speech)]
        emissions = {path: folder for path, folder in self.transcriptions.items() if succeeded(folder)}
        return {path: run.home.step("decoded", fingerprint(folder.name, key)) for path, folder in emissions.items()}

    @cached_property
    def transcripts(self) -> Folders:
        return self._usable(self.captioned | self.transcriptions | self.decoded)

    def rejected(self) -> dict[str, str]:
        reasons = {}
        used = self.sections | self.transcripts
        for path, folder in [
            *(self.books | self.scans).items(),
            *self.captions.items(),
            *(self.transcriptions | self.decoded).items(),
        ]:
            if fault := self._fault(path, folder):
                reasons[path] = f"{fault} Its last good content is kept." if path in used else fault
            elif path not in self.books:
                named = {"": path} | {file.rpartition("/")[2]: file for file in self.caption_files.get(path, [])}
                reasons |= {named[name]: reason for name, reason in speech.warnings(folder).items()}
        return reasons

    def _usable(self, folders: Folders) -> Folders:
        """A file that loaded before and cannot be read now keeps its last good result.

        Where that befalls most of a kind, they are left out instead, so that the gate holds the collection back.
        """
        good = {path: folder for path, folder in folders.items() if succeeded(folder)}
        results = self.collection.last_build.results
        earlier = {path: self.collection.run.home.cache / results[path] for path in folders if path in results}
        kept = {path: folder for path, folder in earlier.items() if path not in good and folder.exists()}
        spoilt_now = [
            path for path in kept if self.collection.files[path].path not in self.collection.last_build.rejected
        ]
        return good | kept if len(spoilt_now) <= len(earlier) / 2 else good

    def _fault(self, path: str, folder: Path) -> str | None:
        if folder.exists():
            return rejection(folder)
        return self.collection.run.failures.reason(self.collection.files[path].path) or _NOT_READ

    def process(self, folders: Folders, build: Callable[[Path, Path], object], path: str) -> None:
        """Cache `build(file, out)`. A rejection is a result too, and fails no task."""
        run, source = self.collection.run, self.collection.files[path]
        if path in folders and not folders[path].exists():
            with self.attempt(path, folders[path]):
                cached_from(run.home, source, folders[path], build)

    @contextmanager
    def attempt(self, path: str, result: Path) -> Iterator[None]:
        run = self.collection.run
        with (
            file_progress.counted(run, result, _DOING[result.parent.name]),
            run.failures.attempt(self.collection.files[path].path),
        ):
            yield

    @property
    def _parser(self) -> object:
        run = self.collection.run
        return [code_digest("ingest/textbooks/step.py"), run.pretrained.get("textbooks"), run.settings.textbooks]

    def _folder(self, step: str, path: str, *key: object) -> Path:
        return self.collection.run.home.step(
            step, fingerprint(self.collection.files[path].digest, path.rpartition(".")[2].lower(), *key)
        )


def succeeded(folder: Path) -> bool:
    return folder.exists() and not rejection(folder)


def pending(run: Run, folders: Callable[[Media], Folders]) -> list[str]:
    """The paths in the home of the files that have no result yet."""
    found = []
    for collection in changed(run):
        if collection.unreadable() or collection.live_material:
            continue
        with run.failures.attempt(collection.name):
            results = folders(Media(collection)).items()
            found += [(collection.files[path], folder) for path, folder in results if not folder.exists()]
    file_progress.plan(run, {folder: source.size for source, folder in found})
    return [source.path for source, _ in found]


def by_collection(run: Run, paths: Sequence[str]) -> Iterator[tuple[Media, list[str]]]:
    """Paths in the home, as paths within their collections. A file that has gone since is left out."""
    within = defaultdict(list)
    for _, _, name, path in (path.split("/", 3) for path in paths if path in run.digests):
        within[name].append(path)
    for name in within:
        yield Media(Collection(run, name)), within[name]
