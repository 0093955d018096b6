"""A collection's items, edges and lessons in memory. Everything is keyed by id."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from prereq.core.errors import UserError
from prereq.corrections.chains import Pair, inverted
from prereq.corrections.needs import Needs, without
from prereq.serve.guide.names import Names
from prereq.serve.guide.records import Item, Lesson


class WithheldError(UserError):
    """A draft, asked for by a reader who is limited to approved paths."""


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
    is_approved_only: bool = False

    @cached_property
    def unapproved(self) -> set[str]:
        """The items whose path has a step that no teacher has approved."""
        found: set[str] = set()
        for id, item in self.items.items():
            if not item.is_assumed and (item.status != "approved" or not found.isdisjoint(self.needs[id])):
                found.add(id)
        return found

    @cached_property
    def withheld(self) -> set[str]:
        return self.unapproved if self.is_approved_only else set()

    @cached_property
    def approved_only(self) -> "Graph":
        """The same items and lessons, with no link that is not on an approved path."""
        kept = {id for id, item in self.items.items() if item.status == "approved"} - self.unapproved
        lists, edges = ({id: own[id] if id in kept else {} for id in own} for own in (self.lists, self.edges))
        version = f"{self.version}+approved"
        graph = replace(self, version=version, lists=lists, edges=edges, watch_first={}, is_approved_only=True)
        graph.unapproved, graph.names = self.unapproved, self.names
        return graph

    def check_open(self, title: str, is_approved: bool) -> None:
        if self.is_approved_only and not is_approved:
            raise WithheldError(f"No teacher has yet approved all that comes before “{title}”.")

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
