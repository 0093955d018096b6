"""A collection's items, edges and lessons in memory. Everything is keyed by id."""

from dataclasses import dataclass, field
from functools import cached_property

from prereq.corrections.chains import Pair, inverted
from prereq.corrections.needs import Needs, without
from prereq.serve.guide.names import Names
from prereq.serve.guide.records import Item, Lesson


@dataclass
class Graph:
    """Not changed once it is in use: an edit makes a new one."""

    collection: str
    version: str
    items: dict[str, Item]  # in learning order
    lessons: dict[str, list[Lesson]]  # best first, for the items that have any
    redirects: dict[str, str]  # an old name or id: the id that it leads to
    lists: Needs  # as in the table `needs`
    edges: Needs
    watch_first: dict[str, list[str]] = field(default_factory=dict)  # the concepts that each video assumes
    # What has happened since the release: the edits made or undone, and the pairs and items that those made settle.
    pending: list[str] = field(default_factory=list)
    verdicts: dict[Pair, bool] = field(default_factory=dict)
    corrected: set[str] = field(default_factory=set)

    @cached_property
    def needs(self) -> Needs:
        """What paths follow. A link that a longer chain implies adds no step, but may make one surer."""
        return without(self.lists, {id for id, item in self.items.items() if item.is_assumed})

    @cached_property
    def leads_to(self) -> dict[str, list[str]]:
        dependents = inverted(self.edges)
        return {id: dependents.get(id, []) for id in self.items}

    @cached_property
    def position(self) -> dict[str, int]:
        return {id: number for number, id in enumerate(self.items)}

    @cached_property
    def names(self) -> Names:
        return Names(self.collection, self.items, self.redirects)

    @cached_property
    def taught(self) -> dict[str, list[str]]:
        """The concepts that each resource is a lesson on."""
        taught: dict[str, list[str]] = {}
        for id, lessons in self.lessons.items():
            for lesson in lessons:
                if lesson.resource_id and lesson.resource_id != id:
                    taught.setdefault(lesson.resource_id, []).append(id)
        return taught
