"""Pairs remembered identities with today's rows, one to one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from prereq.core.lake import Row

OldKeys = Callable[[Row], Iterable[Hashable]]
NewKeys = Callable[[int], Iterable[Hashable]]


class Matching:
    """Rows are known by their numbers."""

    def __init__(self, identities: list[Row], rows: Iterable[int]) -> None:
        # Where two have a claim, the one that was in the last release comes first, unless a correction added it.
        ranked = sorted(identities, key=lambda old: (old["origin"] == "added", not old["is_present"]))
        self._unmatched = {old["id"]: old for old in ranked}
        self.rows = list(rows)
        self._free = set(self.rows)
        self.identity_of: dict[int, Row] = {}
        self.absorbed: dict[str, int] = {}  # ids that now lead to a row with an identity of its own

    def unmatched(self) -> list[Row]:
        return list(self._unmatched.values())

    def is_free(self, id_: str, row: int) -> bool:
        return id_ in self._unmatched and row in self._free

    def join(self, id_: str, row: int) -> None:
        self._free.remove(row)
        self.absorbed.pop(id_, None)
        self.identity_of[row] = self._unmatched.pop(id_)

    def by_key(
        self,
        old_keys: OldKeys,
        new_keys: NewKeys,
        allows: Callable[[Row, int], bool] = lambda old, row: True,
        absorbs: bool = False,
    ) -> None:
        """Join an identity to the only row that shares a key with it. With `absorbs`, that row need not be free."""
        if not self._unmatched:
            return
        rows = defaultdict(list)
        for row in self.rows:
            if absorbs or row in self._free:
                for key in new_keys(row):
                    rows[key].append(row)
        for old in self.unmatched():
            found = {row for key in old_keys(old) for row in rows.get(key, []) if allows(old, row)}
            if len(found) != 1 or old["id"] in self.absorbed:
                continue
            if (row := found.pop()) in self._free:
                self.join(old["id"], row)
            elif absorbs:
                self.absorbed[old["id"]] = row
