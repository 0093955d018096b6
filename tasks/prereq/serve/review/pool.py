"""The pairs that nobody has answered yet."""

from typing import NamedTuple

from prereq.serve.guide.graph import Graph, Pair
from prereq.serve.guide.release import Release

# A close call, a predicted edge or a language model's pick. Nobody can say whether one chapter's "Introduction" must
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
        union all by name
        select collection, prerequisite_id, dependent_id, label as pick from model_labels
    )
    select
        prerequisite_id,
        dependent_id,
        coalesce(max(chance_of_yes), max(edge), 0.1) as chance,
        coalesce(if(max(edge) is null, max(pick) = 1 and chance < 0.5, max(pick) = 0), false) as is_disputed
    from signs
    anti join (from labels where origin in ('given', 'implied')) using (collection, prerequisite_id, dependent_id)
    where collection = $1 and prerequisite_id not in (from recurring) and dependent_id not in (from recurring)
    group by prerequisite_id, dependent_id
    having coalesce(max(chance_of_yes), max(edge)) is not null or is_disputed
    order by all
"""
_GIVEN = """
    select prerequisite_id, dependent_id, label = 1 from labels where collection = $1 and origin = 'given' order by all
"""


class Open(NamedTuple):
    chance: float
    is_disputed: bool


def answered(release: Release, graph: Graph) -> dict[Pair, bool]:
    """Labels and verdicts, with those that the editor has saved since the release."""
    given = {(before, after): label for before, after, label in release.rows(_GIVEN, graph.collection)} | graph.verdicts
    return {pair: label for pair, label in given.items() if pair[0] in graph.items and pair[1] in graph.items}


def open_pairs(release: Release, graph: Graph, answers: dict[Pair, bool]) -> dict[Pair, Open]:
    return {
        (before, after): Open(chance, is_disputed)
        for before, after, chance, is_disputed in release.rows(_OPEN, graph.collection)
        if before in graph.items and after in graph.items
        if (before, after) not in answers and not answers.get((after, before))
    }
