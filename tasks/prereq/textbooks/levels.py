"""Rank a book's kinds of heading, by their numbers where they have them and by their looks where not."""

from collections import Counter, defaultdict

from prereq.textbooks.candidates import Candidate
from prereq.textbooks.numbering import PARTS

MAX_LEVEL = 6

Look = tuple[float, bool, bool, bool]  # sorts from least to most prominent


def assign_levels(headings: list[Candidate]) -> list[int]:
    capitals = defaultdict(list)
    for each in headings:
        capitals[each.style].append(each.text.isupper())
    in_capitals = {style: sum(values) > 0.7 * len(values) for style, values in capitals.items()}
    looks = [(round(e.style.size * 2) / 2, e.style.bold, in_capitals[e.style], not e.style.italic) for e in headings]
    depths = [-1 if each.numbered.label in PARTS else each.numbered.depth for each in headings]
    usual_depth = _usual_depths(looks, depths)
    # Each depth of numbering is one kind, whatever its look. A lone number may be a step of a list, so looks decide.
    usual_look = {
        depth: Counter(look for look, other in zip(looks, depths, strict=True) if other == depth).most_common(1)[0][0]
        for depth in set(depths)
    }
    kinds = []
    for look, depth in zip(looks, depths, strict=True):
        depth = depth or usual_depth.get(look, 0)
        kinds.append((usual_look[depth], -depth) if depth > 1 else (look, -depth))
    level_of = _rank(kinds)
    return [level_of[kind] for kind in kinds]


def _usual_depths(looks: list[Look], depths: list[int]) -> dict[Look, int]:
    """An unnumbered "Preface" or "Exercises" ranks with the numbered headings that it looks like."""
    counts = Counter((look, depth) for look, depth in zip(looks, depths, strict=True) if depth)
    usual = {look: depth for (look, depth), _ in reversed(counts.most_common())}
    return usual


def _rank(kinds: list[tuple[Look, int]]) -> dict[tuple[Look, int], int]:
    counts = Counter(kinds)
    order = sorted(counts, reverse=True)
    # Numbers overrule looks: a chapter's title may be set smaller than its sections'.
    numbered = [kind for kind in order if kind[1] < -1]
    for index, kind in zip(
        [order.index(kind) for kind in numbered], sorted(numbered, key=lambda k: -k[1]), strict=True
    ):
        order[index] = kind
    levels, level = {}, 1
    for kind in order:
        levels[kind] = min(level, MAX_LEVEL)
        # A one-off, such as the book's title, takes no level of its own, unless the file is a single chapter.
        if counts[kind] >= 3 or kind[1] or len(kinds) < 40:
            level += 1
    return levels
