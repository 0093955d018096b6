"""A collection's hand-outs and packages, as files to save."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from prereq.serve.export.folder import Export
from prereq.serve.server.responses import HEADERS, guide_of

router = APIRouter(prefix="/api/collections/{collection}", tags=["Reading"])

_FILES = {
    "handouts.zip": ("handouts", "application/zip"),
    "cartridge.imscc": ("cartridge", "application/zip"),
    "case.json": ("case", "application/json"),
}


@router.get("/export/{file}", response_class=FileResponse)
def export(
    request: Request,
    collection: str,
    file: Literal["handouts.zip", "cartridge.imscc", "case.json"],
    approved_only: Annotated[bool, Query(description="Leave out the drafts. Not for `case.json`.")] = False,
) -> Response:
    """The hand-outs as static pages or as a Common Cartridge, or the graph as a CASE package."""
    release, graph = guide_of(request).read(collection)
    (form, kind), exported = _FILES[file], Export(release, graph.collection, approved_only or graph.is_approved_only)
    exported.check(form)
    folder = TemporaryDirectory()
    exported.write_file(out := Path(folder.name, file))
    return FileResponse(out, 200, HEADERS, kind, BackgroundTask(folder.cleanup), f"{graph.collection}-{file}")
