"""What to ask reviewers about a collection, and where earlier reviewers disagreed."""

from collections.abc import Iterator
from itertools import chain, zip_longest

import numpy as np

from prereq.core.pairs import LEVELS, Labels
from prereq.serve.live import Connection, Row, fetch
from prereq.serve.review.choice import choose_pairs

_NUMBERED = """
    with numbers as (
        select item, row_number() over (order by item) - 1 as number from items where collection = $1 and level = $2
    )
    select earlier.number as prerequisite, later.number as dependent, {columns}
    from {table} as pairs
    inner join numbers as earlier on pairs.prerequisite = earlier.item
    inner join numbers as later on pairs.dependent = later.item
    where pairs.collection = $1 and pairs.level = $2
    order by earlier.number, later.number
"""
# Nobody can say whether one chapter's "Exercises" must come before another's "Glossary".
_OPEN = """(
    with recurring as (
        select resource from resources where collection = $1 and $2 = 'resource' and kind = 'section'
        qualify count(*) over (partition by series, title) > 3
    )
    from review_candidates where prerequisite not in (from recurring) and dependent not in (from recurring)
)"""
_GIVEN = "(from labels where origin = 'given')"
_DESCRIBED = """
    with chosen as (select unnest($3) as prerequisite, unnest($4) as dependent, generate_subscripts($3, 1) as number),
    named as (from items where collection = $1 and level = $2),
    calls as (from close_calls where collection = $1 and level = $2),
    reasons as (from close_call_evidence where collection = $1 and level = $2)
    select
        $2 as level, chosen.prerequisite, chosen.dependent, calls.score, earlier.title as prerequisite_title,
        later.title as dependent_title, earlier.summary as prerequisite_summary, later.summary as dependent_summary,
        (
            select string_agg(reason, chr(10) order by rank) from reasons
            where reasons.prerequisite = chosen.prerequisite and reasons.dependent = chosen.dependent
        ) as evidence
    from chosen
    inner join calls on chosen.prerequisite = calls.prerequisite and chosen.dependent = calls.dependent
    inner join named as earlier on chosen.prerequisite = earlier.item
    inner join named as later on chosen.dependent = later.item
    order by chosen.number
"""


def questions(connection: Connection, collection: str, level: str | None, count: int) -> list[Row]:
    """With no level given, concepts and resources share the sheet evenly."""
    ranked = [_ask(connection, collection, each, count) for each in ([level] if level else LEVELS)]
    chosen = [row for row in chain.from_iterable(zip_longest(*ranked)) if row][:count]
    return sorted(chosen, key=lambda row: row["level"])


def _ask(connection: Connection, collection: str, level: str, count: int) -> list[Row]:
    scope = [collection, level]
    open_pairs, given = (
        connection.execute(_NUMBERED.format(table=table, columns=columns), scope).fetchnumpy()
        for table, columns in [(_OPEN, "chance_of_yes"), (_GIVEN, "label")]
    )
    pairs, labelled = (np.column_stack([rows["prerequisite"], rows["dependent"]]) for rows in (open_pairs, given))
    score = np.asarray(open_pairs["chance_of_yes"])
    chosen = choose_pairs(pairs, score, Labels(labelled, given["label"], np.ones(len(labelled), bool)), count)
    if not len(chosen):
        return []
    names = connection.execute(
        "select item from items where collection = ? and level = ? order by item", scope
    ).fetchall()
    ends = [[names[number][0] for number in end] for end in pairs[chosen].T]
    return fetch(connection, _DESCRIBED, [*scope, *ends])


def disagreements(connection: Connection, collection: str) -> Iterator[str]:
    query = "from review_disagreements where collection = ? order by level, prerequisite, dependent"
    outcomes = {1: "yes stands", 0: "no stands", None: "undecided until someone else answers"}
    for row in fetch(connection, query, [collection]):
        yield (
            f"{row['prerequisite']} -> {row['dependent']}: {outcomes[row['verdict']]}\n"
            f"  yes: {', '.join(row['said_yes'])}\n"
            f"  no:  {', '.join(row['said_no'])}"
        )
