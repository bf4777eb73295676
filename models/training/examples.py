"""The examples that `softpedal train --export` wrote, in batches of like length."""

import json
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

# Lengths are padded to a multiple of this, so that few kernel shapes are compiled.
LENGTH_STEP = 4
# Which of toxic-bert's outputs (toxic, severe, obscene, threat, insult, identity) teaches which
# of ours (hide, sexism, racism, threat, insult, profanity, …).
TOXIC_BERT_CATEGORIES = {3: 3, 4: 4, 5: 2}


@dataclass
class Example:
    key: int
    text: str
    source: str
    ids: list[int]
    labels: list[float | None]
    weight: float
    offset: float
    teacher: float
    held_out: bool


@dataclass
class Batch:
    examples: Sequence[Example]
    ids: Tensor
    mask: Tensor
    # NaN where there is none.
    labels: Tensor
    offsets: Tensor


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read(folder: Path) -> list[Example]:
    return [Example(**row) for row in read_lines(folder / "examples.jsonl")]


def learn_from_toxic_bert(examples: list[Example], scores: Path) -> None:
    """Blends its view into the labels of the examples that ask for a teacher."""
    logits = {row["text"]: row["logits"] for row in read_lines(scores)}
    for example in examples:
        if not example.teacher or example.text not in logits:
            continue
        # It is surer than a crowd is: softened, its doubts still rank the calm texts.
        shares = [1 / (1 + math.exp(-0.7 * logit)) for logit in logits[example.text]]
        label = example.labels[0] or 0.0
        example.labels[0] = label + example.teacher * (shares[0] - label)
        for ours, theirs in TOXIC_BERT_CATEGORIES.items():
            if example.labels[ours] is None:
                example.labels[ours] = shares[theirs]


def padded_length(example: Example) -> int:
    return math.ceil(len(example.ids) / LENGTH_STEP) * LENGTH_STEP


def batch_of(examples: Sequence[Example]) -> Batch:
    length = max(map(padded_length, examples))
    ids = torch.tensor([one.ids + [-1] * (length - len(one.ids)) for one in examples])
    labels = [[math.nan if label is None else label for label in one.labels] for one in examples]
    return Batch(
        examples,
        ids=ids.clamp(min=0),
        mask=ids >= 0,
        labels=torch.tensor(labels),
        offsets=torch.tensor([one.offset for one in examples]),
    )


def batches(examples: Sequence[Example], tokens: int) -> list[Batch]:
    """In random order, each with about this many tokens."""
    by_length: dict[int, list[Example]] = {}
    for example in random.sample(examples, len(examples)):
        by_length.setdefault(padded_length(example), []).append(example)
    result = []
    for length, group in by_length.items():
        size = tokens // max(length, 12)
        result += [batch_of(group[first : first + size]) for first in range(0, len(group), size)]
    random.shuffle(result)
    return result


def epoch(examples: Sequence[Example]) -> list[Example]:
    """Draws each example about as often as its weight says, which spares work on light ones."""
    drawn = []
    for example in examples:
        times = int(example.weight + random.random())
        drawn += [example] * times
    return drawn
