"""The process that reads one book. It answers in JSON, with the sections or with the reason why there are none."""

import gc
import json
import os
import sys
from pathlib import Path

from prereq.core.confinement import confine
from prereq.core.errors import RejectedError, UserError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.sections import parse_book


def answer(pdf: Path, options: Options) -> bytes:
    """Sets limits on the whole process, so call it only in one that is made for this book."""
    confine(options.max_seconds)
    gc.disable()  # parsing makes many small objects and no cycles
    return json.dumps(_outcome(pdf, options)).encode()


def _outcome(pdf: Path, options: Options) -> dict[str, object]:
    try:
        return {"sections": parse_book(pdf, options)}
    except UserError as error:
        return {"error": str(error), "is_rejection": isinstance(error, RejectedError)}
    except OSError as error:
        return {"error": f"{pdf.name} could not be read: {error}", "is_rejection": False}
    except MemoryError:
        os.abort()  # as PDFium does
    except Exception as error:  # whatever else a strange file sets off, the other books must go on
        return {"error": f"{pdf.name} could not be parsed: {error!r}", "is_rejection": True}


if __name__ == "__main__":
    sys.stdout.buffer.write(answer(Path(sys.argv[1]), Options(*json.loads(sys.argv[2]))))
