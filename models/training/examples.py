"""The examples that `softpedal train --export` wrote, and figures on the held-out ones."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sklearn.metrics import roc_auc_score

# The source of the examples that are made from others, with typing errors or added calm text.
VARIANTS = "variants"


@dataclass
class Example:
    key: str
    text: str
    source: str
    ids: list[int]
    labels: list[float | None]
    weight: float
    offset: float
    doubt: float
    held_out: bool
    is_guess: bool


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read(folder: Path) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those held out whose `hide` label is no guess."""
    rows = [Example(**row) for row in read_lines(folder / "examples.jsonl")]
    held_out = [one for one in rows if one.held_out and one.labels[0] is not None]
    taught = [one for one in rows if not one.held_out]
    return taught, [one for one in held_out if not one.is_guess]


def read_spliced(folder: Path) -> list[Example]:
    """Texts without labels, on which a teacher can show what it knows."""
    return [Example(**row) for row in read_lines(folder / "spliced.jsonl")]


def report(held_out: Sequence[Example], scores: Sequence[float]) -> None:
    """Prints the AUROC on each source."""
    for source in dict.fromkeys(one.source for one in held_out):
        rows = [row for row, one in enumerate(held_out) if one.source == source]
        truth = [(held_out[row].labels[0] or 0) >= 0.5 for row in rows]
        if len(set(truth)) == 2:
            print(f"{source}: {roc_auc_score(truth, [scores[row] for row in rows]):.3f}")
