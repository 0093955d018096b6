"""The [speech] table of prereq.toml."""

from typing import Literal

from pydantic import Field

from prereq.core.settings.section import Section

_DEFAULT_MODELS = {"whisper": "openai/whisper-small", "wav2vec2": "facebook/wav2vec2-base-960h"}


class SpeechSettings(Section):
    engine: Literal["whisper", "wav2vec2"] = "whisper"
    model: str | None = Field(default=None, description="A Hugging Face name or a folder")
    language: str | None = Field(default=None, description="For whisper: a code such as en. Default: detected")
    device: Literal["auto", "cpu", "cuda"] = "auto"

    # wav2vec2's beam search.
    beam_width: int = Field(default=32, ge=1, le=1000)
    language_model_weight: float = Field(default=0.55, ge=0)
    word_bonus: float = 2.0
    unknown_letter_penalty: float = Field(default=1.3, ge=0)

    @property
    def model_name(self) -> str:
        return self.model or _DEFAULT_MODELS[self.engine]
