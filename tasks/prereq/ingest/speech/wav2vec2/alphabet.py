"""The symbols that a wav2vec2 checkpoint writes with."""

import json
from pathlib import Path

from prereq.core.errors import UserError

BLANK, SPACE = "", " "


def read(checkpoint: Path) -> list[str]:
    """The lower-case symbol for each output of the network. Control tokens keep their names, such as <unk>."""
    file = checkpoint / "vocab.json"
    if not file.exists():
        raise UserError(f"The model in {checkpoint} has no vocab.json. Use one that was fine-tuned to transcribe.")
    outputs = json.loads(file.read_text(encoding="utf-8"))
    config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
    symbols = [f"<{output}>" for output in range(config["vocab_size"])]
    for token, output in outputs.items():
        symbols[output] = SPACE if token == "|" else token.lower()
    symbols[config["pad_token_id"]] = BLANK
    return symbols
