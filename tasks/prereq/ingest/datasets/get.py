"""Downloads a data set, checks it and adds it to a home."""

import csv
import hashlib
import io
from contextlib import ExitStack
from pathlib import Path

import httpx

from prereq.core.errors import UserError
from prereq.core.files import atomic
from prereq.core.home import Home
from prereq.ingest.datasets.catalogue import BASE_URL, DATASETS, Dataset
from prereq.ingest.datasets.convert import Sheets, convert

CHECKSUMS = Path(__file__).with_name("SHA256SUMS")
MAX_BYTES = 32 * 2**20


def get(home: Home, name: str, base_url: str = BASE_URL, *, paper_split: bool = False) -> list[Path]:
    """The folders of the new collections. None appears until all have been fetched and written."""
    if paper_split and name == "al-cpl":
        raise UserError("al-cpl has no published split.")
    dataset = DATASETS[name]
    digests = {path: digest for digest, path in map(str.split, CHECKSUMS.read_text().splitlines())}
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))
    with httpx.Client(timeout=60, follow_redirects=True) as client:

        def read(file: str) -> list[list[str]]:
            path = f"{dataset.repository}/{file}"
            data = _download(client, f"{base_url.rstrip('/')}/{path}", digests[path])
            return [row for row in csv.reader(io.StringIO(data.decode(), newline="")) if row]

        # With no files to read, the conversion still names its collections, so a clash costs no download.
        folders = [home.collections / collection for collection in convert(name, lambda _: [], paper_split)]
        _refuse_existing(folders)
        collections = convert(name, read, paper_split)
    _refuse_existing(folders)
    with ExitStack() as drafts:
        for folder in folders:
            _write(drafts.enter_context(atomic(folder)), collections[folder.name], dataset)
    return folders


def _refuse_existing(folders: list[Path]) -> None:
    for folder in folders:
        if folder.exists() or folder.is_symlink():
            raise UserError(f"{folder} exists already, and is left as it is. Rename it to get a fresh copy.")


def _download(client: httpx.Client, url: str, digest: str) -> bytes:
    data = bytearray()
    try:
        with client.stream("GET", url) as response:
            if not response.is_success:
                raise UserError(f"Could not get {url}: HTTP {response.status_code}. Nothing was added.")
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    raise UserError(f"{url} is over the limit of {MAX_BYTES:,} bytes. Nothing was added.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise UserError(f"Could not get {url}: {error}. Nothing was added.") from error
    if hashlib.sha256(data).hexdigest() != digest:
        raise UserError(f"{url} does not have the SHA-256 checksum of the pinned file. Nothing was added.")
    return bytes(data)


def _write(folder: Path, sheets: Sheets, dataset: Dataset) -> None:
    folder.mkdir()
    for sheet, rows in sheets.items():
        with (folder / f"{sheet}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    (folder / "README.md").write_text(dataset.notice(), encoding="utf-8")
