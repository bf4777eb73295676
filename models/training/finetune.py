"""The training loop: single-task, or multi-task with a masked-language loss as in the RP paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from bert import Bert
from examples import Example
from sequences import DEVICE, Sequences, in_bfloat16
from targets import Targets, pace
from torch import Tensor, nn
from torch.nn import functional

BATCH = 48
UNKNOWN = 2
MASKED_SHARE = 0.15
# Pieces are blanked now and then, as rare words are in real comments.
BLANKED_SHARE = 0.04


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

    guesser = nn.Linear(model.shape.width, model.shape.width, device=DEVICE)
    top_down = [
        nn.ModuleList([model.head, guesser]),
        *reversed(model.each_layer()),
        nn.ModuleList([model.positions, model.norm]),
    ]
    dense = torch.optim.AdamW([{"params": part.parameters()} for part in top_down], fused=True)
    sparse = torch.optim.SparseAdam(model.tokens.parameters())
    for done, (rows, ids, mask) in targets.steps(sequences, schedule.epochs, BATCH):
        for depth, (part, group) in enumerate(zip(top_down, dense.param_groups, strict=True)):
            part.requires_grad_(done >= schedule.unfreezing * depth / (len(top_down) - 1))
            group["lr"] = pace(done) * schedule.rate * schedule.decay**depth
        model.tokens.requires_grad_(done >= schedule.unfreezing)
        sparse.param_groups[0]["lr"] = pace(done) * schedule.token_rate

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
