"""The pairs that nobody has answered yet."""

from collections.abc import Iterable
from typing import NamedTuple

from prereq.corrections.chains import Pair
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.paths import is_open
from prereq.serve.guide.release import Release

_UNLIKELY = 0.1  # the chance of a pair that is too far down to have one published
# A close call or a predicted edge. Nobody can say whether one chapter's "Introduction" must
# come before another's, so sections of a recurring title are left out.
_OPEN = """
    with recurring as (
        select id from resources where collection = $1 and kind = 'section'
        qualify count(*) over (partition by series, title) > 3
    ),
    signs as (
        select collection, prerequisite_id, dependent_id, chance_of_yes from review_candidates
        union all by name
        select collection, prerequisite_id, dependent_id, score as edge from edges where origin = 'predicted'
    )
    select prerequisite_id, dependent_id, coalesce(max(chance_of_yes), max(edge))
    from signs
    anti join (from labels where origin in ('given', 'implied')) using (collection, prerequisite_id, dependent_id)
    where collection = $1 and prerequisite_id not in (from recurring) and dependent_id not in (from recurring)
    group by prerequisite_id, dependent_id
    order by all
"""
_GIVEN = """
    select prerequisite_id, dependent_id, label = 1 from labels where collection = $1 and origin = 'given' order by all
"""
_USED = """
    select coverings.concept_id, lessons.item_id, sum(coverings.mentions)
    from lessons inner join coverings using (collection, resource_id)
    where collection = $1 and lessons.item_id in (select unnest($2::varchar[])) and lessons.level = 'concept'
        and lessons.rank <= 2 and coverings.mentions > 0 and coverings.concept_id <> lessons.item_id
    group by all order by all
"""


class Open(NamedTuple):
    chance: float = _UNLIKELY
    mentions: int = 0  # of the prerequisite in the dependent's lessons


def answered(release: Release, graph: Graph) -> dict[Pair, bool]:
    """Labels and verdicts, with those that the editor has saved since the release."""
    given = {(before, after): label for before, after, label in release.rows(_GIVEN, graph.collection)} | graph.verdicts
    return {pair: label for pair, label in given.items() if pair[0] in graph.items and pair[1] in graph.items}


def open_pairs(
    release: Release, graph: Graph, answers: dict[Pair, bool], around: Iterable[str] = ()
) -> dict[Pair, Open]:
    """For the concepts `around`, whatever their lessons use is a candidate too, however the model rates it."""
    pool = {(before, after): Open(*known) for before, after, *known in release.rows(_OPEN, graph.collection)}
    for before, after, mentions in release.rows(_USED, graph.collection, list(around)):
        pool[before, after] = pool.get((before, after), Open())._replace(mentions=mentions)
    return {
        (before, after): known
        for (before, after), known in pool.items()
        if is_open(graph, before, after)
        if (before, after) not in answers and not answers.get((after, before))
    }
