"""The process that `step.py` starts for one book. It prints the sections, or the reason why there are none, as JSON."""

import gc
import json
import resource
import sys
from contextlib import suppress
from pathlib import Path

from prereq.errors import RejectedError, UserError
from prereq.textbooks.records import Options
from prereq.textbooks.sections import parse_book

MAX_MEMORY = 2 << 30  # stops a small file whose streams inflate without end


def main(pdf: Path, options: Options) -> dict[str, object]:
    # The CPU limit ends a hang even when the parent has been killed.
    limits = {resource.RLIMIT_CPU: options.max_seconds, resource.RLIMIT_DATA: MAX_MEMORY, resource.RLIMIT_CORE: 0}
    for kind, limit in limits.items():
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))
    gc.disable()  # parsing makes many small objects and no cycles
    try:
        return {"sections": parse_book(pdf, options)}
    except UserError as error:
        return {"error": str(error), "is_rejection": isinstance(error, RejectedError)}
    except OSError as error:
        return {"error": f"{pdf.name} could not be read: {error}", "is_rejection": False}
    except Exception as error:  # whatever else a strange file sets off, the other books must go on
        return {"error": f"{pdf.name} could not be parsed: {error!r}", "is_rejection": True}


if __name__ == "__main__":
    sys.stdout.write(json.dumps(main(Path(sys.argv[1]), Options(*json.loads(sys.argv[2])))))
