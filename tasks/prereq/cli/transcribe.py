import json
import logging
from pathlib import Path
from typing import Any

import click

from prereq.core.errors import UserError

log = logging.getLogger(__name__)


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each segment.")
@click.option("--engine", type=click.Choice(["whisper", "wav2vec2"]), help="The default is whisper.")
@click.option(
    "--textbooks",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of PDFs that teach the engine the subject's words.",
)
@click.option("--model", help="A Hugging Face name or a folder, such as openai/whisper-base.")
@click.option("--language", help="For whisper: a code such as en. The default is to detect it.")
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), help="The default is a GPU if there is one.")
@click.option("--captions/--no-captions", default=True, help="Use a .srt or .vtt beside a file (the default).")
def command(files: tuple[Path, ...], as_json: bool, textbooks: Path | None, captions: bool, **chosen: Any) -> None:
    """Print what is said in video or audio FILES, with times. Needs no home."""
    from tqdm import tqdm

    from prereq.core.settings.speech import SpeechSettings
    from prereq.ingest.speech.standalone import Transcriber

    settings = SpeechSettings(**{name: value for name, value in chosen.items() if value is not None})
    transcriber = Transcriber(settings, _books(textbooks) if textbooks else [], captions)
    failed = 0
    outcomes = transcriber.transcribe(files)
    for file, segments in tqdm(outcomes, "Transcribing", len(files), unit="file", disable=None, leave=False):
        if isinstance(segments, Exception):
            log.warning("%s", segments)
            failed += 1
            continue
        if not segments:
            log.warning("%s holds no speech.", file)
        with tqdm.external_write_mode():
            for segment in segments:
                if as_json:
                    click.echo(json.dumps({"file": str(file), **segment._asdict()}))
                else:
                    click.echo(f"{file}\t{segment.start:.2f}\t{segment.end:.2f}\t{segment.text}")
    if failed:
        raise UserError(f"{failed} of {len(files)} files could not be transcribed.")


def _books(folder: Path) -> list[Path]:
    from prereq.ingest.textbooks.formats import BOOKS

    if books := sorted(file for file in folder.rglob("*") if file.suffix.lower() in BOOKS and file.is_file()):
        return books
    raise UserError(f"There is no book in {folder}.")
