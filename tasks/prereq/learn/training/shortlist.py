"""Each concept's likeliest direct prerequisites, for a language model to pick from."""

from pathlib import Path

from prereq.core.settings.root import Settings
from prereq.learn.models.combined.material import prior_of
from prereq.learn.models.combined.matrices import strongest
from prereq.learn.training.inputs import load_material


def shortlists(folder: Path, settings: Settings, size: int) -> dict[str, list[str]]:
    """The likeliest come first. No label or review bears on them: they follow from the items and `coverings`."""
    evidence = load_material(folder)
    names = evidence.items["concept"].names
    if len(names) < 2:
        return {name: [] for name in names}
    likeliest = strongest(prior_of(evidence, "concept", settings).needs, size).tolil()
    return {
        name: [names[other] for _, other in sorted(zip(chances, others, strict=True), reverse=True)]
        for name, chances, others in zip(names, likeliest.data, likeliest.rows, strict=True)
    }
