"""The training loop: single-task, or multi-task with a masked-language loss as in the RP paper."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from bert import Bert
from examples import Batch, Example, batches, epoch
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

BATCH_TOKENS = 1536
# What each output's loss counts: hiding, the seven categories, the moderator.
IMPORTANCE = torch.tensor([1.0, *[0.25] * 7, 0.6])
UNKNOWN = 2
MASKED_SHARE = 0.15
# Pieces are blanked now and then, as rare words are in real comments.
BLANKED_SHARE = 0.03
WARM_UP = 0.04
# Token embeddings have unit size and the matrices' weights far less, so they need longer steps.
TOKEN_RATE_FACTOR = 20


@dataclass
class Schedule:
    epochs: float
    rate: float
    # The masked-language loss's weight; 0 is single-task training.
    alpha: float
    # The share of the run over which the layers thaw, from the top down.
    unfreezing: float
    # Each layer learns this much more slowly than the one above it.
    decay: float


def task_loss(logits: Tensor, batch: Batch) -> Tensor:
    logits = torch.cat([logits[:, :1] + batch.offsets[:, None], logits[:, 1:]], 1)
    known = ~batch.labels.isnan()
    losses = functional.binary_cross_entropy_with_logits(
        logits, batch.labels.nan_to_num(), reduction="none"
    )
    # A fixed divisor makes a text count the same in a batch of long ones and of short ones.
    return (losses * known * IMPORTANCE).sum() / 48


def blanked(batch: Batch, share: float) -> tuple[Tensor, Tensor]:
    chosen = (torch.rand(batch.ids.shape) < share) & (batch.ids > UNKNOWN)
    return batch.ids.masked_fill(chosen, UNKNOWN), chosen


def multi_task_loss(model: Bert, guesser: nn.Linear, batch: Batch, alpha: float) -> Tensor:
    ids, chosen = blanked(batch, MASKED_SHARE)
    states = model.states(ids, batch.mask, first_only=False)
    guesses = (
        guesser(states[chosen]) @ model.tokens.weight.detach().T / math.sqrt(model.shape.width)
    )
    language = functional.cross_entropy(guesses.float(), batch.ids[chosen]).nan_to_num()
    return task_loss(model.head(states[:, 0]).float(), batch) + alpha * language


def train(model: Bert, examples: Sequence[Example], schedule: Schedule) -> None:
    taught = [example for example in examples if not example.held_out]
    rounds = [batches(epoch(taught), BATCH_TOKENS) for _ in range(math.ceil(schedule.epochs))]
    steps = [batch for one in rounds for batch in one][: int(schedule.epochs * len(rounds[0]))]

    guesser = nn.Linear(model.shape.width, model.shape.width)
    top_down = [
        nn.ModuleList([model.head, guesser]),
        *reversed(model.each_layer()),
        nn.ModuleList([model.positions, model.norm]),
    ]
    dense = torch.optim.AdamW([{"params": part.parameters()} for part in top_down], fused=True)
    sparse = torch.optim.SparseAdam(model.tokens.parameters())
    started = time.monotonic()
    for step, batch in enumerate(steps):
        done = step / len(steps)
        rate = schedule.rate * min((done + 1e-3) / WARM_UP, (1 - done) / (1 - WARM_UP))
        for depth, (part, group) in enumerate(zip(top_down, dense.param_groups, strict=True)):
            part.requires_grad_(done >= schedule.unfreezing * depth / (len(top_down) - 1))
            group["lr"] = rate * schedule.decay**depth
        model.tokens.requires_grad_(done >= schedule.unfreezing)
        sparse.param_groups[0]["lr"] = TOKEN_RATE_FACTOR * rate

        with torch.autocast("cpu", torch.bfloat16):
            if schedule.alpha:
                loss = multi_task_loss(model, guesser, batch, schedule.alpha)
            else:
                loss = task_loss(model(blanked(batch, BLANKED_SHARE)[0], batch.mask), batch)
        loss.backward()
        for optimiser in (dense, sparse):
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % 250 == 0:
            print(
                f"step {step + 1} of {len(steps)}, {time.monotonic() - started:.0f} s", flush=True
            )


@torch.inference_mode()
def predict(model: Bert, examples: Sequence[Example]) -> dict[int, list[float]]:
    """Log-odds by key."""
    logits: dict[int, list[float]] = {}
    with torch.autocast("cpu", torch.bfloat16):
        for batch in batches(examples, BATCH_TOKENS):
            rows = model(batch.ids, batch.mask).tolist()
            logits |= {one.key: row for one, row in zip(batch.examples, rows, strict=True)}
    return logits


def report(model: Bert, examples: Sequence[Example]) -> None:
    """Prints the AUROC on each source's held-out texts."""
    held_out = [one for one in examples if one.held_out and one.labels[0] is not None]
    logits = predict(model, held_out)
    for source in dict.fromkeys(one.source for one in held_out):
        rows = [one for one in held_out if one.source == source]
        truth = [(one.labels[0] or 0) >= 0.5 for one in rows]
        if len(set(truth)) == 2:
            print(
                f"{source}: {roc_auc_score(truth, [logits[one.key][0] for one in rows]):.3f}",
                flush=True,
            )
