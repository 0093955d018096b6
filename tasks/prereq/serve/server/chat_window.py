"""The routes behind the editor's page for asking a language model by copy and paste. As POSTs, they need the token."""

import threading
from functools import cache, partial

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from pydantic import BaseModel

from prereq.asking.store import Store
from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.settings.root import load_settings
from prereq.serve.server.responses import answer, guide_of

router = APIRouter(prefix="/api/collections/{collection}/chat", include_in_schema=False)

# Each reads a collection's whole text.
_one_at_a_time = threading.Lock()


class Pasted(BaseModel):
    reply: str | None = None


class Progress(Struct):
    message: str | None  # the next one to paste
    messages_left: int
    kept: int | None  # lines of the reply
    awaits_run: bool


@router.post("")
def next_message(request: Request, collection: str, pasted: Pasted) -> Response:
    """Keeps the reply, if there is one, and gives the next message. That one then knows the reply's concepts."""
    # These bring numpy and scipy, which an app's server never needs.
    from prereq.asking.chat import read_replies
    from prereq.asking.live import live_course, open_requests

    guide = guide_of(request)
    name, release, store = guide.read(collection)[1].collection, guide.home.live_release(), Store(guide.home.answers)
    with _one_at_a_time:
        course_of, kept = cache(partial(live_course, release)), None
        try:
            if pasted.reply is not None:
                kept = sum(len(reply.entries) for reply in read_replies(pasted.reply, store, course_of))
            if requests := open_requests(course_of(name), store, load_settings(guide.home).language_model, True):
                store.remember(requests[0])
        except OSError as error:
            raise UserError(f"The home's answers/ folder cannot be written ({error.strerror}).") from error
    awaits_run = store.digest(name) != manifest.read(release).collections[name].replies
    return answer(Progress(requests[0].text if requests else None, len(requests), kept, awaits_run))
