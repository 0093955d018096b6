"""Where reviewers disagree with each other or with a label sheet."""

from collections.abc import Iterator

from prereq.serve.live import Connection, fetch


def disagreements(connection: Connection, collection: str) -> Iterator[str]:
    query = "from review_disagreements where collection = ? order by level, prerequisite, dependent"
    outcomes = {1: "yes stands", 0: "no stands", None: "undecided until someone else answers"}
    for row in fetch(connection, query, [collection]):
        yield (
            f"{row['prerequisite']} -> {row['dependent']}: {outcomes[row['verdict']]}\n"
            f"  yes: {', '.join(row['said_yes'])}\n"
            f"  no:  {', '.join(row['said_no'])}"
        )
