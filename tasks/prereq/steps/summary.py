"""Tells the user what a run made of a collection."""

import logging

from prereq.core import lake
from prereq.steps.collection import Collection

log = logging.getLogger(__name__)


def summarise(collection: Collection) -> None:
    """What was built, and at most one line on what the models lacked."""
    name, marts = collection.name, collection.results["marts"]
    concepts = lake.read(marts, "concepts", ["concept", "origin"])
    is_proposed = any(row["origin"] == "proposed" for row in concepts)
    origins = [row["origin"] for row in lake.read(marts, "edges", ["origin"])]
    labels, verdicts = (
        lake.read(collection.results["ingested"], table, ["level"]) for table in ("given_labels", "reviews")
    )
    listed = f"{len(concepts)} {'proposed ' if is_proposed else ''}concepts"
    inputs = f"{listed}, {len(labels)} labels and {len(verdicts)} verdicts"
    edges = f"{origins.count('given')} given and {origins.count('predicted')} predicted edges"
    log.info("%s: %s, from %s", name, edges, inputs)
    if is_proposed and (added := [f'"{row["concept"]}"' for row in concepts if row["origin"] == "labels"]):
        shown = ", ".join(added[:10]) + (f" and {len(added) - 10} more" if len(added) > 10 else "")
        log.warning("Warning: %s's sheets add concepts to those proposed. Check the spelling of %s.", name, shown)
    labelled = {row["level"] for row in labels + verdicts}
    lacking = [
        f"{row['model']} for {row['level']}s"
        for row in lake.read(marts, "models")
        # Having no clicks, or labels at one level only, is usual, and no news.
        if row["status"] == "fallback"
        and row["level"] in labelled
        and not (row["model"] == "clickstream" and (row["level"] == "resource" or not collection.run.dumps))
    ]
    if {row["decided_by"] for row in lake.read(marts, "needs", ["decided_by"])} <= {"model"}:
        log.info(
            "%s: its paths are drafts. For better ones, ask a language model or approve them in `prereq serve`.", name
        )
    elif lacking:
        log.warning("Warning: %s could not train %s. The table `models` says why.", name, ", ".join(lacking))
