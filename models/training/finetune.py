"""The training loop: single-task, or multi-task with a masked-language loss as in the RP paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from bert import Bert
from examples import Example
from sequences import DEVICE, Sequences, in_bfloat16
from torch import Tensor, nn
from torch.nn import functional

BATCH = 48
# What each output's loss counts: hiding, the seven categories, the moderator.
IMPORTANCE = torch.tensor([1.0, *[0.2] * 7, 0.6], device=DEVICE)
UNKNOWN = 2
MASKED_SHARE = 0.15
# Pieces are blanked now and then, as rare words are in real comments.
BLANKED_SHARE = 0.04
WARM_UP = 0.06


@dataclass
class Schedule:
    epochs: int
    rate: float
    token_rate: float
    # The masked-language loss's weight; 0 is single-task training.
    alpha: float
    # The share of the run over which the layers thaw, from the top down.
    unfreezing: float
    # Each layer learns this much more slowly than the one above it.
    decay: float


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

    def draw(self) -> Tensor:
        return (torch.rand(len(self.chances)) < self.chances).nonzero()[:, 0]

    def loss(self, logits: Tensor, rows: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            logits + self.offsets[rows], self.labels[rows], self.weights[rows], reduction="sum"
        ) / len(rows)


def blanked(ids: Tensor, share: float) -> tuple[Tensor, Tensor]:
    chosen = (torch.rand(ids.shape, device=DEVICE) < share) & (ids > UNKNOWN)
    return ids.masked_fill(chosen, UNKNOWN), chosen


def read_masked(
    model: Bert, guesser: nn.Linear, ids: Tensor, mask: Tensor
) -> tuple[Tensor, Tensor]:
    """The outputs for the texts with some pieces blanked, and the loss of guessing those."""
    with_blanks, chosen = blanked(ids, MASKED_SHARE)
    states = model.states(with_blanks, mask, first_only=False)
    table = model.tokens.weight.detach() / math.sqrt(model.shape.width)
    guesses = guesser(states[chosen]) @ table.T
    return model.judge(states), functional.cross_entropy(guesses, ids[chosen]).nan_to_num()


def train(model: Bert, taught: Sequence[Example], schedule: Schedule) -> None:
    sequences, targets = Sequences([one.ids for one in taught]), Targets(taught)
    epochs = [targets.draw() for _ in range(schedule.epochs)]
    steps = sum(math.ceil(len(rows) / BATCH) for rows in epochs)
    batches = (batch for rows in epochs for batch in sequences.batches(rows, BATCH))

    guesser = nn.Linear(model.shape.width, model.shape.width, device=DEVICE)
    top_down = [
        nn.ModuleList([model.head, guesser]),
        *reversed(model.each_layer()),
        nn.ModuleList([model.positions, model.norm]),
    ]
    dense = torch.optim.AdamW([{"params": part.parameters()} for part in top_down], fused=True)
    sparse = torch.optim.SparseAdam(model.tokens.parameters())
    for step, (rows, ids, mask) in enumerate(batches):
        done = step / steps
        pace = min((done + 1e-3) / WARM_UP, (1 - done) / (1 - WARM_UP))
        for depth, (part, group) in enumerate(zip(top_down, dense.param_groups, strict=True)):
            part.requires_grad_(done >= schedule.unfreezing * depth / (len(top_down) - 1))
            group["lr"] = pace * schedule.rate * schedule.decay**depth
        model.tokens.requires_grad_(done >= schedule.unfreezing)
        sparse.param_groups[0]["lr"] = pace * schedule.token_rate

        with in_bfloat16():
            if schedule.alpha:
                logits, language_loss = read_masked(model, guesser, ids, mask)
                loss = targets.loss(logits, rows) + schedule.alpha * language_loss
            else:
                loss = targets.loss(model(blanked(ids, BLANKED_SHARE)[0], mask), rows)
        loss.backward()
        for optimiser in (dense, sparse):
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % 250 == 0:
            print(f"step {step + 1} of {steps}", flush=True)
