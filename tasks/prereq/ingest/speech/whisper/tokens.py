"""Whisper's tokens: the prompt that it is given, and the text of its output."""

import json
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer

from prereq.core.errors import UserError

PROMPT_TOKENS = 150
MAX_TOKENS = 224  # of output for a window


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._id = self._tokenizer.get_vocab().__getitem__
        config = json.loads((folder / "generation_config.json").read_text(encoding="utf-8"))
        self.languages: dict[str, int] = config.get("lang_to_id") or {}  # empty in an English-only model

    def encode(self, text: str) -> list[int]:
        """Ordinary tokens only, so that a term which spells a control token does not act as one."""
        end = self._id("<|endoftext|>")
        return [token for token in self._tokenizer.encode(text, add_special_tokens=False).ids if token < end]

    def decode(self, tokens: list[int]) -> str:
        return self._tokenizer.decode([token for token in tokens if token < self._id("<|endoftext|>")]).strip()

    def prompt(self, terms: Iterable[str], language: str | None) -> list[int]:
        """The terms as earlier context, and then the task. Where they do not all fit, the first ones do."""
        context: list[int] = []
        for term in dict.fromkeys(terms):
            if len(context) >= PROMPT_TOKENS:
                break
            context = self.encode(f" {term}") + self.encode("," if context else ".") + context
        prompt = [self._id("<|startofprev|>"), *context[-PROMPT_TOKENS:]] if context else []
        prompt.append(self._id("<|startoftranscript|>"))
        if self.languages:
            if f"<|{language}|>" not in self.languages:
                raise UserError(f'Whisper does not know the language {language!r}. Give a code such as "en" or "de".')
            prompt += [self.languages[f"<|{language}|>"], self._id("<|transcribe|>")]
        return [*prompt, self._id("<|notimestamps|>")]
