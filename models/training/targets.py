"""What the teacher's and the encoder's training share: the loss and the schedule."""

import math
from collections.abc import Iterator, Sequence

import torch
from examples import Example
from sequences import DEVICE, Sequences
from torch import Tensor
from torch.nn import functional

# What each output's loss counts: hiding, the seven categories, the moderator.
IMPORTANCE = torch.tensor([1.0, *[0.2] * 7, 0.6], device=DEVICE)
WARM_UP = 0.06
REPORTED_STEPS = 100

# The rows of a batch, their ids and their mask.
Batch = tuple[Tensor, Tensor, Tensor]


class Targets:
    """A light example is drawn less often, which spares work. A heavy one counts more."""

    def __init__(self, taught: Sequence[Example]) -> None:
        labels = [[math.nan if label is None else label for label in one.labels] for one in taught]
        self.labels = torch.tensor(labels, device=DEVICE)
        self.chances = torch.tensor([one.weight for one in taught])
        heaviness = self.chances.clamp(min=1).to(DEVICE)
        self.weights = IMPORTANCE * ~self.labels.isnan() * heaviness[:, None]
        self.weights[:, 0] *= torch.tensor([1 - one.doubt for one in taught], device=DEVICE)
        self.offsets = torch.zeros_like(self.labels)
        self.offsets[:, 0] = torch.tensor([one.offset for one in taught])
        self.labels.nan_to_num_()

    def steps(self, sequences: Sequences, epochs: int, size: int) -> Iterator[tuple[float, Batch]]:
        """Each batch, after the share of the run that is done."""
        draws = [
            (torch.rand(len(self.chances)) < self.chances).nonzero()[:, 0] for _ in range(epochs)
        ]
        steps = sum(math.ceil(len(rows) / size) for rows in draws)
        batches = (batch for rows in draws for batch in sequences.batches(rows, size))
        for step, batch in enumerate(batches):
            if step % REPORTED_STEPS == 0:
                print(f"step {step} of {steps}", flush=True)
            yield step / steps, batch

    def loss(self, logits: Tensor, rows: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            logits + self.offsets[rows], self.labels[rows], self.weights[rows], reduction="sum"
        ) / len(rows)


def pace(done: float) -> float:
    """The share of the full learning rate at this share of the run: up, then down to nothing."""
    return min((done + 1e-3) / WARM_UP, (1 - done) / (1 - WARM_UP))
