"""A made-up course in which idea N needs idea N // 2, and a stand-in for a language model that knows it."""

import re

from prereq.asking.course import Course, Section


def term(name, confidence=0.9, **more):
    row = {"concept": name, "description": f"{name} is a notion.", "aliases": [], "confidence": confidence}
    return row | {"is_proposed": confidence >= 0.3} | more


def section(number, text=None):
    ideas = range(5 * number, 5 * number + 5)
    text = text or " ".join(f"Idea {n} is a notion. Idea {n} extends idea {n // 2}." for n in ideas)
    return Section(f"key of {text}", f"Chapter {number // 4}", f"Section {number}", text)


def book(ideas=100, name="book"):
    return Course(name, [term(f"Idea {n}") for n in range(ideas)], [section(n) for n in range(ideas // 5)])


def listed(ideas=100):
    return Course("listed", [term(f"Idea {n}", 1, is_listed=True) for n in range(ideas)], [])


def right(ideas=100):
    return {f"Idea {n}": [f"Idea {n // 2}"] * (n > 0) for n in range(ideas)}


def asked_about(request):
    part = re.split(r"^(?:Sections|To answer):$", request, flags=re.MULTILINE)[-1]
    return list(dict.fromkeys(int(n) for n in re.findall(r"(?:^|; )[Ii]dea (\d+)", part, re.MULTILINE)))


def teacher(request, needs=lambda n: f"idea {n // 2}" * (n > 0)):
    begin = re.search(r"BEGIN \w+", request)
    lines = [f"Idea {n} <- {needs(n)}" for n in asked_about(request)]
    return "\n".join(["```", *([begin[0]] if begin else []), *lines, "END", "```"])


def completion(content, request="", finish_reason="stop"):
    usage = {"prompt_tokens": len(request) // 3, "completion_tokens": len(str(content)) // 3}
    return {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}], "usage": usage}


def lists(answers):
    return {name: concept.needs for name, concept in answers.graph.concepts.items()}
