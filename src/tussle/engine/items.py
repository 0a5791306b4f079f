"""Picking an item by name, when two can share one."""

from collections.abc import Iterable, Sequence

from tussle.engine.fight import I
from tussle.errors import AmbiguousInput, IllegalMove
from tussle.names import listed, pick


def labelled(items: Iterable[I]) -> dict[str, I]:
    """By name; a second Knife is "Knife #2"."""
    labels: dict[str, I] = {}
    for item in items:
        label, number = item.name, 1
        while label in labels:
            number += 1
            label = f"{item.name} #{number}"
        labels[label] = item
    return labels


def pick_item(items: Sequence[I], word: str | None, role: str) -> I:
    """The named item, or the only one."""
    labels = labelled(items)
    if not labels:
        raise IllegalMove(f"There is no {role} here.")
    if word is not None:
        return labels[pick(word, labels, role, prefix=True)]
    if len(labels) > 1:
        raise AmbiguousInput(f"The {role} could be {listed(labels)}. Name one.")
    return items[0]
