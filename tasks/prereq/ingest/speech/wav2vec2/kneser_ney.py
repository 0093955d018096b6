"""Estimates an interpolated modified Kneser-Ney model (Chen and Goodman 1998) as KenLM's lmplz does.

DuckDB counts, and spills to disk when a corpus outgrows memory. Each order has a table, and an n-gram is its words
joined by spaces: its `context` lacks the last word and its `suffix` the first.
"""

from collections.abc import Iterable
from pathlib import Path

import duckdb
import pyarrow as pa

from prereq.core.files import scratch

ORDER = 5
ARPA, UNIGRAMS = "model.arpa", "unigrams.txt"

_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
# In a corpus of more words than this, n-grams of three or more words that occur once are left out. They are
# four fifths of the file, and each process that decodes must load it.
_PRUNE_ABOVE = 200_000


def estimate(sentences: Iterable[str], out: Path, prune_above: int = _PRUNE_ABOVE) -> None:
    """Write an ARPA file and its word list from sentences of words joined by single spaces, if there are any."""
    corpus = pa.table({"sentence": pa.array(sentences, pa.large_string())})
    if not len(corpus):
        return
    with scratch(out) as spill, duckdb.connect(config={"temp_directory": str(spill), "memory_limit": "2GB"}) as db:
        db.register("corpus", corpus)
        db.execute("create table lines as select string_split('<s> ' || sentence || ' </s>', ' ') as words from corpus")
        [(size,)] = db.execute("select sum(len(words) - 2) from lines").fetchall()
        for order in range(ORDER, 0, -1):
            _count(db, order)
        for order in range(1, ORDER + 1):
            _interpolate(db, order, least_count=2 if size > prune_above and order >= 3 else 1)
        _write_arpa(db, out / ARPA)
        words = db.execute("select gram from model_1 where gram not in ('<s>', '</s>', '<unk>') order by gram")
        (out / UNIGRAMS).write_text("\n".join(word for (word,) in words.fetchall()), encoding="utf-8")


def _count(db: duckdb.DuckDBPyConnection, order: int) -> None:
    """Below the top order, an n-gram counts once for each word seen before it, unless it starts a sentence."""
    longer = f"select suffix as gram, count(*) as n, sum(seen) as seen from counts_{order + 1} group by suffix"
    openings = f"""
        select array_to_string(words[1:{order}], ' ') as gram, count(*) as n, count(*) as seen
        from lines where len(words) >= {order} group by gram"""
    everywhere = f"""
        select array_to_string(words[first:first + {order - 1}], ' ') as gram, count(*) as n, count(*) as seen
        from (select words, unnest(range(1, len(words) - {order - 2})) as first from lines) group by gram"""
    unseen = "values ('<s>', 0, 1), ('<unk>', 0, 1)"
    grams = everywhere if order == ORDER else f"{longer} union all {unseen if order == 1 else openings}"
    db.execute(f"""
        create table counts_{order} as
        select gram, n, seen,
            regexp_replace(gram, ' ?[^ ]+$', '') as context,
            regexp_replace(gram, '^[^ ]+ ?', '') as suffix
        from ({grams})""")


def discounts(frequencies: dict[int, int]) -> tuple[float, ...]:
    """What to take from counts of 1, 2, and 3 or more, given how many n-grams have each count from 1 to 4."""
    if not all(frequencies.get(count) for count in (1, 2, 3)):
        return _FALLBACK_DISCOUNTS
    ratio = frequencies[1] / (frequencies[1] + 2 * frequencies[2])
    found = tuple(k - (k + 1) * ratio * frequencies.get(k + 1, 0) / frequencies[k] for k in (1, 2, 3))
    return found if min(found) > 0 else _FALLBACK_DISCOUNTS


def _interpolate(db: duckdb.DuckDBPyConnection, order: int, least_count: int) -> None:
    """A context hands what was discounted or pruned from it to the order below, and the lowest to all words alike."""
    frequencies = db.execute(f"select n, count(*) from counts_{order} where n between 1 and 4 group by n").fetchall()
    db.execute(
        f"""
        create table kept_{order} as
        select *, case when n = 0 or seen < {least_count} then 0 else n - ($1::double[])[least(n, 3)] end as kept
        from counts_{order}""",
        [list(discounts(dict(frequencies)))],
    )
    db.execute(f"""
        drop table counts_{order};
        create table contexts_{order} as
        select context, sum(n) as total, 1 - sum(kept) / sum(n) as backoff from kept_{order} group by context""")
    lower = f"model_{order - 1}" if order > 1 else "(select '' as gram, 1 / (count(*) - 1) as p from kept_1)"
    db.execute(f"""
        create table model_{order} as
        select grams.gram, grams.kept / contexts.total + contexts.backoff * lower.p as p
        from kept_{order} as grams
        join contexts_{order} as contexts using (context)
        join {lower} as lower on lower.gram = grams.suffix
        where grams.seen >= {least_count};
        drop table kept_{order}""")


def _write_arpa(db: duckdb.DuckDBPyConnection, file: Path) -> None:
    with file.open("w", encoding="utf-8") as arpa:
        arpa.write("\\data\\\n")
        for order in range(1, ORDER + 1):
            [(size,)] = db.execute(f"select count(*) from model_{order}").fetchall()
            arpa.write(f"ngram {order}={size}\n")
        for order in range(1, ORDER + 1):
            arpa.write(f"\n\\{order}-grams:\n")
            line = "printf('%.6f\t%s', if(gram = '<s>', 0, log10(p)), gram)"
            tables = f"model_{order}"
            if order < ORDER:
                line += " || printf('\t%.6f', log10(coalesce(backoff, 1)))"
                tables += f" left join contexts_{order + 1} on context = gram"
            db.execute(f"select {line} from {tables} order by gram")
            while rows := db.fetchmany(100_000):
                arpa.writelines(f"{row}\n" for (row,) in rows)
        arpa.write("\n\\end\\\n")
