"""Whisper's tokens: the prompt that it is given, and the timed phrases in its output."""

import json
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer

from prereq.core.errors import UserError
from prereq.ingest.speech.segments import Segment

PROMPT_TOKENS = 150
MAX_TOKENS = 224  # of output for a window
_TICK = 0.02  # seconds from one time token to the next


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

    def prompt(self, terms: Iterable[str], language: str | None) -> list[int]:
        """As many of the terms as fit, as earlier context, and then the task."""
        context: list[int] = []
        for term in terms:
            tokens = self.encode(f", {term}" if context else f" {term}")
            if len(context) + len(tokens) > PROMPT_TOKENS:
                break
            context += tokens
        prompt = [self._id("<|startofprev|>"), *context, *self.encode(".")] if context else []
        prompt.append(self._id("<|startoftranscript|>"))
        if not self.languages:
            return prompt
        if f"<|{language}|>" not in self.languages:
            raise UserError(f'Whisper does not know the language {language!r}. Give a code such as "en" or "de".')
        return [*prompt, self.languages[f"<|{language}|>"], self._id("<|transcribe|>")]

    def phrases(self, tokens: list[int], seconds: float) -> list[Segment]:
        """The text between time tokens, in a window of the given length."""
        zero = self._id("<|notimestamps|>") + 1
        phrases: list[Segment] = []
        words: list[int] = []
        start = 0.0
        for token in [*tokens, zero + round(30 / _TICK)]:
            if token < zero:
                words.append(token)
                continue
            time = min((token - zero) * _TICK, seconds)
            if text := self._tokenizer.decode(words).strip():
                if time <= start and phrases:  # its clock ran past the end of the window
                    start, _, earlier = phrases.pop()
                    text = f"{earlier} {text}"
                phrases.append(Segment(start, time, text))
            start, words = time, []
        return phrases
