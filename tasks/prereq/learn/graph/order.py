"""A partial order that grows an edge at a time. Sets of items are the bits of an int."""

from collections.abc import Iterable, Iterator


class Order:
    def __init__(self, size: int, denied: Iterable[tuple[int, int]]) -> None:
        self._before = [0] * size
        self._after = [0] * size
        # What an item must not lead to, because it or something before it is denied that.
        self._barred = [0] * size
        for prerequisite, dependent in denied:
            self._barred[prerequisite] |= 1 << dependent

    def leads(self, start: int, end: int) -> bool:
        return bool(self._after[start] >> end & 1)

    def would_join_denied(self, start: int, end: int) -> bool:
        return bool(self._barred[start] & (self._after[end] | 1 << end))

    def has_detour(self, start: int, end: int) -> bool:
        return bool(self._after[start] & self._before[end])

    def add(self, start: int, end: int) -> None:
        earlier, later = self._before[start] | 1 << start, self._after[end] | 1 << end
        # Only items that gain something are touched, so all additions together cost about the closure's size.
        gain_later, gain_earlier = earlier & ~self._before[end], later & ~self._after[start]
        for item in _members(gain_later):
            self._after[item] |= later
        for item in _members(gain_earlier):
            self._before[item] |= earlier
            self._barred[item] |= self._barred[start]


def _members(bits: int) -> Iterator[int]:
    while bits:
        item = bits.bit_length() - 1
        yield item
        bits ^= 1 << item
