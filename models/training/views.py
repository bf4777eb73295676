"""A teacher's log-odds for texts, and how they change the examples' labels."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import examples
from examples import Example
from scipy.special import expit

FILE = "views.jsonl"
# The teacher's share in a `hide` label that is a pure guess.
MOST_SAY = 0.8

# By text. A teacher may know fewer outputs than there are.
Views = dict[str, list[float]]


def read(folder: Path) -> Views:
    return {row["text"]: row["logits"] for row in examples.read_lines(folder / FILE)}


def blended(one: Example, logits: list[float], say: float) -> Example:
    """The teacher gets at least the share `say` in each label, and fills in the missing ones."""
    labels = one.labels.copy()
    for output, logit in enumerate(logits):
        offset, doubt = (one.offset, one.doubt) if output == 0 else (0, 0)
        view, label = float(expit(logit + offset)), labels[output]
        share = max(say, MOST_SAY * doubt)
        labels[output] = view if label is None else label + share * (view - label)
    return replace(one, labels=labels, doubt=one.doubt / 2)


def apply(taught: Iterable[Example], views: Views, say: float) -> list[Example]:
    """Without the examples that then still have no label."""
    every = (blended(one, views[one.text], say) if one.text in views else one for one in taught)
    return [one for one in every if any(label is not None for label in one.labels)]
