"""Sends a PDF or a recording so that a browser shows it, and runs nothing in it."""

from pathlib import Path

from fastapi.responses import FileResponse

from prereq.serve.server.responses import HEADERS

# Python's own table lacks several of these unless the system has /etc/mime.types, as a slim image does not.
_SUFFIXES = {
    "application/pdf": ".pdf",
    "audio/aac": ".aac",
    "audio/aiff": ".aif .aiff",
    "audio/flac": ".flac",
    "audio/mp4": ".m4a",
    "audio/mpeg": ".mp3",
    "audio/ogg": ".oga .ogg .opus",
    "audio/wav": ".wav",
    "audio/x-matroska": ".mka",
    "video/3gpp": ".3gp",
    "video/mp2t": ".m2ts .mts .ts",
    "video/mp4": ".m4v .mp4",
    "video/mpeg": ".mpeg .mpg",
    "video/ogg": ".ogv",
    "video/quicktime": ".mov",
    "video/webm": ".webm",
    "video/x-matroska": ".mkv",
}
_TYPES = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def lesson_response(file: Path) -> FileResponse:
    kind = _TYPES.get(file.suffix.lower(), "application/octet-stream")
    return FileResponse(file, 200, HEADERS, kind, filename=file.name, content_disposition_type="inline")
