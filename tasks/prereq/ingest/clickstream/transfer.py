"""Downloads one gzip file, resuming where an earlier attempt stopped."""

from functools import partial
from pathlib import Path

import httpx
from tqdm import tqdm

from prereq.core import sandbox
from prereq.core.errors import UnavailableError, UserError
from prereq.ingest.clickstream import gzip_check

MAX_BYTES = 4 << 30


class Transfer:
    def __init__(self, client: httpx.Client, url: str, file: Path, part: Path) -> None:
        self.client, self.url, self.file, self.part = client, url, file, part
        # The server's version of the unfinished file and of the finished one: an ETag or a date.
        self.part_version, self.file_version = part.with_suffix(".part-version"), part.with_suffix(".version")
        self.was_answered = False  # whether the server began to send the file

    def run(self) -> bool:
        """One attempt. False if the server has no such file."""
        with self.client.stream("GET", self.url, headers=self._conditions()) as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return False
            if response.status_code == httpx.codes.NOT_MODIFIED:
                return True
            if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                self._start_again("the server's file is no longer than the unfinished one")
            response.raise_for_status()
            self.was_answered = True
            self._receive(response)
        self._verify()
        self.part.replace(self.file)
        self.part_version.replace(self.file_version)
        return True

    def _conditions(self) -> dict[str, str]:
        headers = {"Accept-Encoding": "identity"}
        if self.part.exists():
            headers["Range"] = f"bytes={self.part.stat().st_size}-"
            if version := self.part_version.exists() and self.part_version.read_text():
                headers["If-Range"] = version
        elif version := self.file.exists() and self.file_version.exists() and self.file_version.read_text():
            headers["If-None-Match" if version.startswith('"') else "If-Modified-Since"] = version
        return headers

    def _receive(self, response: httpx.Response) -> None:
        size = self.part.stat().st_size if response.status_code == httpx.codes.PARTIAL_CONTENT else 0
        if size and not response.headers.get("Content-Range", "").startswith(f"bytes {size}-"):
            self._start_again("the server sent another range")
        length = response.headers.get("Content-Length")
        total = size + int(length) if length else None
        etag = response.headers.get("ETag", "")  # a weak one may not be used to resume
        with (
            self.part.open("ab" if size else "wb") as part,
            tqdm(desc=self.file.name, total=total, initial=size, unit="B", unit_scale=True, disable=None) as progress,
        ):
            self.part_version.write_text(etag if etag.startswith('"') else response.headers.get("Last-Modified", ""))
            for chunk in response.iter_raw():
                if max(total or 0, part.tell()) > MAX_BYTES:
                    self.part.unlink()
                    raise UserError(f"{self.url} is over {MAX_BYTES:,} bytes, which no dump is.")
                progress.update(part.write(chunk))

    def _verify(self) -> None:
        """A bad file must not replace a good one, nor count as fetched."""
        if fault := sandbox.call(partial(gzip_check.fault, self.part), self.file.name, sandbox.Limits(3600)):
            self.part.unlink()
            raise UnavailableError(f"{self.url} sent something that is not a whole gzip file: {fault}")

    def _start_again(self, reason: str) -> None:
        self.part.unlink(missing_ok=True)
        raise httpx.RemoteProtocolError(reason)
