"""Where the results for a collection's books and recordings lie in the cache."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from prereq.core.cache import file_digest, fingerprint, rejection
from prereq.core.sources import Source
from prereq.ingest.collection.layout import role
from prereq.ingest.speech import step as speech
from prereq.ingest.textbooks import step as textbooks
from prereq.steps.run import Run


@dataclass
class Media:
    """All paths are relative to the collection's folder."""

    run: Run
    name: str

    @cached_property
    def files(self) -> dict[str, Source]:
        return self.run.collection_files[self.name]

    def having(self, *roles: str) -> list[str]:
        return sorted(path for path, its_role in self._roles.items() if its_role in roles)

    @cached_property
    def books(self) -> dict[str, Path]:
        settings = self.run.settings.textbooks
        model = file_digest(settings.model) if settings.model else None
        return {path: self._folder("books", path, textbooks.VERSION, settings, model) for path in self.having("book")}

    @cached_property
    def caption_files(self) -> dict[str, list[str]]:
        """Those of each recording that has any, the best first."""
        return speech.pair_captions(self.having("recording"), self.having("captions"))

    @cached_property
    def captions(self) -> dict[str, Path]:
        return {
            path: self._folder(
                "captions", path, speech.captions_key(), [(Path(f).name, self.files[f].digest) for f in files]
            )
            for path, files in self.caption_files.items()
        }

    @cached_property
    def captioned(self) -> dict[str, Path]:
        """The recordings whose captions are usable, or are still to be read."""
        return {path: out for path, out in self.captions.items() if not out.exists() or speech.has_transcript(out)}

    @cached_property
    def heard(self) -> dict[str, Path]:
        paths = [path for path in self.having("recording") if path not in self.captioned]
        # The name keeps one collection's terms out of another's transcripts.
        key = [speech.acoustic_key(self.run.settings.speech), self.name] if paths else None
        return {path: self._folder("heard", path, key) for path in paths}

    @cached_property
    def language_model(self) -> Path:
        sheets = [self.files[path].digest for path in self.having("sheet")]
        books = [folder.name for folder in self.books.values()]
        key = fingerprint(speech.language_model_key(self.run.settings.speech), sheets, books)
        return self.run.home.step("language_models", key)

    @cached_property
    def decoded(self) -> dict[str, Path]:
        settings = self.run.settings.speech
        return {
            path: self.run.home.step(
                "decoded", fingerprint(heard.name, self.language_model.name, speech.decoding_key(settings))
            )
            for path, heard in self.heard.items()
            if speech.needs_decoding(settings) and not rejection(heard)
        }

    @cached_property
    def transcripts(self) -> dict[str, Path]:
        return self.captioned | self.heard | self.decoded

    def rejected(self) -> dict[str, str]:
        paired = {file for files in self.caption_files.values() for file in files}
        reasons = {file: "No recording uses these captions." for file in self.having("captions") if file not in paired}
        for path, folder in [*self.captions.items(), *self.heard.items(), *self.decoded.items()]:
            named = {"": path} | {Path(file).name: file for file in self.caption_files.get(path, [])}
            reasons |= {named[name]: reason for name, reason in speech.warnings(folder).items()}
        results = self.books | self.heard | self.decoded
        return reasons | {path: reason for path, folder in results.items() if (reason := rejection(folder))}

    def folders(self) -> list[Path]:
        stages = [self.books, self.captions, self.heard, self.decoded]
        return [self.language_model, *(folder for stage in stages for folder in stage.values())]

    @cached_property
    def _roles(self) -> dict[str, str | None]:
        return {path: role(path) for path in self.files}

    def _folder(self, step: str, path: str, *key: object) -> Path:
        return self.run.home.step(step, fingerprint(self.files[path].digest, Path(path).suffix.lower(), *key))
