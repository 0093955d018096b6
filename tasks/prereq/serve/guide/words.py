"""What the commands, the explorer and the handouts all say alike."""

from prereq.serve.guide.records import Status

STATUS: dict[Status, str] = {
    "draft": "This is a draft, which no teacher has approved as a whole.",
    "language_model": "A language model wrote this, and no teacher has approved it as a whole.",
    "approved": "A teacher has approved every step.",
}


def duration(minutes: float) -> str:
    if (seconds := round(60 * minutes)) < 60:
        return f"{seconds} s"
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest} min" if hours else f"{rest} min"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
