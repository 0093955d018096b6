from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from prereq.cli import home_option
from prereq.core.errors import UserError
from prereq.core.home import Home

if TYPE_CHECKING:
    from prereq.asking.store import Request, Store
    from prereq.core.settings.language_model import LanguageModelSettings

_MOST_FAULTS_SHOWN = 20


@click.command()
@click.option("--dry-run", is_flag=True, help="Only count the requests and tokens. This is the default.")
@click.option("--write", type=click.Path(dir_okay=False, path_type=Path), help="Write the requests to this file.")
@click.option("--read", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Keep the replies in it.")
@home_option
def command(dry_run: bool, write: Path | None, read: Path | None, home: Home) -> None:
    """Show what a language model has yet to be asked, or exchange that as files.

    A .txt file is text to paste into a chat window, or the replies copied from it, and needs no setting. A .jsonl file
    is in OpenAI's batch format. This command sends nothing. `prereq run` uses the replies that were read.
    """
    from prereq.asking.store import Store
    from prereq.core.settings.root import load_settings

    settings, store, file = load_settings(home).language_model, Store(home.answers), write or read
    if sum(map(bool, [dry_run, write, read])) > 1:
        raise click.UsageError("Give one of --dry-run, --write and --read.")
    is_chat = file.suffix.lower() in (".txt", ".md") if file else not settings.model
    if not is_chat and not settings.model:
        raise UserError(
            f"Name the model first: set `model` under [language_model] in {home.settings_file}. "
            "For a chat window, give a .txt file instead."
        )
    if write and write.exists():
        raise UserError(f"{write} exists. Choose another name.")
    if read:
        _read(read, is_chat, home, settings, store)
    elif (requests := _plan(is_chat, home, settings, store)) and write:
        _write(requests, write, is_chat, settings, store)
    elif write:
        write.touch()
        click.echo("Nothing is left to ask.")


def _plan(is_chat: bool, home: Home, settings: "LanguageModelSettings", store: "Store") -> list["Request"]:
    from tabulate import tabulate

    from prereq.asking.live import live_courses, open_requests

    requests, rows = [], []
    for course in live_courses(home.live_release()):
        planned = open_requests(course, store, settings, is_chat)
        sizes = [(len(one.units), 1, one.tokens_in, one.tokens_out) for one in planned]
        rows.append([course.name, *map(sum, zip((0, 0, 0, 0), *sizes, strict=True))])
        requests += planned
    click.echo(tabulate(rows, ["collection", "questions", "requests", "tokens in", "tokens out"], intfmt=","))
    return requests


def _write(
    requests: list["Request"], file: Path, is_chat: bool, settings: "LanguageModelSettings", store: "Store"
) -> None:
    from prereq.asking import chat
    from prereq.learn.language_model import batch_files

    for request in requests:
        store.remember(request)
    if is_chat:
        chat.write_messages(requests, file)
        click.echo(
            f"Messages in {file}: {len(requests)}. Paste them into one chat, one at a time. Copy the replies into a "
            ".txt file, and give that to `prereq ask --read`."
        )
    else:
        batch_files.write(requests, settings, file)


def _read(file: Path, is_chat: bool, home: Home, settings: "LanguageModelSettings", store: "Store") -> None:
    from prereq.asking import chat
    from prereq.asking.live import live_course
    from prereq.asking.trust import Answers
    from prereq.learn.language_model import batch_files

    course_of = partial(live_course, home.live_release())
    if is_chat:
        replies, faults = chat.read_replies(chat.read_file(file), store, course_of), list[str]()
    else:
        replies, faults = batch_files.read(file, store, str(settings.model), course_of)
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        click.echo(fault, err=True)
    if faults and not replies:
        raise UserError(f"Nothing in {file} could be used.")
    kept = sum(len(reply.entries) for reply in replies)
    click.echo(f"Answers kept: {kept:,}. Unusable lines: {len(faults):,}. `prereq run` puts them to use.")
    for name in dict.fromkeys(reply.collection for reply in replies):
        if warning := Answers(course_of(name), store, settings.model).warning("`prereq ask --write FILE` writes them."):
            click.echo(f"{name}: {warning}")
