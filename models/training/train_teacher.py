"""Fine-tunes a teacher on the examples in a folder that `softpedal train --export` has filled.

With `--alpha`, `--unfreezing` and `--decay` this is the RP paper's multi-task training.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import examples
import torch
from descent import IMPORTANCE, pace
from examples import Example
from sequences import DEVICE, in_bfloat16
from teacher import Teacher
from torch import Tensor, nn
from torch.nn import functional

MASKED_SHARE = 0.2


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("name", help="the teacher is saved under this name in the folder")
    parser.add_argument("--model", required=True, help="a pretrained BERT or RoBERTa")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--batch", type=int, default=128, help="texts a step")
    parser.add_argument("--rate", type=float, default=2e-5)
    parser.add_argument("--alpha", type=float, default=0, help="weight of the masked-language loss")
    parser.add_argument(
        "--unfreezing", type=float, default=0, help="share of the run spent thawing"
    )
    parser.add_argument("--decay", type=float, default=1, help="factor on the rate, per layer down")
    return parser.parse_args()


class Targets:
    """A light example is drawn less often, which spares work. A heavy one counts more."""

    def __init__(self, taught: Sequence[Example]) -> None:
        labels = [[math.nan if label is None else label for label in one.labels] for one in taught]
        self.labels = torch.tensor(labels, device=DEVICE)
        self.chances = torch.tensor([one.weight for one in taught])
        self.weights = (
            IMPORTANCE * ~self.labels.isnan() * self.chances.clamp(min=1).to(DEVICE)[:, None]
        )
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


def masked(teacher: Teacher, ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """The states of the texts with some tokens blanked, and the loss of guessing those."""
    chosen = (torch.rand(ids.shape, device=DEVICE) < MASKED_SHARE) & ~teacher.is_special(ids)
    states = teacher.states(ids.masked_fill(chosen, teacher.tokenizer.mask_token_id), mask)
    return states, functional.cross_entropy(teacher.guess(states[chosen]), ids[chosen]).nan_to_num()


def train(teacher: Teacher, taught: Sequence[Example], args: argparse.Namespace) -> None:
    sequences, targets = teacher.read([one.text for one in taught]), Targets(taught)
    epochs = [targets.draw() for _ in range(args.epochs)]
    steps = sum(math.ceil(len(rows) / args.batch) for rows in epochs)
    batches = (batch for rows in epochs for batch in sequences.batches(rows, args.batch))

    # The embeddings stay, so that words outside the examples keep their place among the others.
    teacher.language.requires_grad_(False)
    top_down = [teacher.head, *reversed(teacher.language.base_model.encoder.layer)]
    optimiser = torch.optim.AdamW([{"params": part.parameters()} for part in top_down], fused=True)
    parameters = [parameter for part in top_down for parameter in part.parameters()]
    frozen = list(enumerate(top_down))
    teacher.train()
    for step, (rows, ids, mask) in enumerate(batches):
        while frozen and step / steps >= args.unfreezing * frozen[0][0] / len(top_down):
            frozen.pop(0)[1].requires_grad_()
        for depth, group in enumerate(optimiser.param_groups):
            group["lr"] = args.rate * pace(step / steps) * args.decay**depth
        with in_bfloat16():
            if args.alpha:
                states, language_loss = masked(teacher, ids, mask)
                loss = targets.loss(teacher.judge(states, mask), rows) + args.alpha * language_loss
            else:
                loss = targets.loss(teacher(ids, mask), rows)
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1)
        optimiser.step()
        optimiser.zero_grad()
        if step % 500 == 0:
            print(f"{args.name}: step {step} of {steps}, loss {loss.item():.3f}", flush=True)
    teacher.eval()


def main() -> None:
    args = arguments()
    torch.manual_seed(1)
    taught, held_out = examples.read(args.folder)
    teacher = Teacher(args.model)
    train(teacher, taught, args)
    teacher.save(args.folder / args.name)
    logits = teacher.read([one.text for one in held_out]).predict(teacher)
    examples.report(args.name, held_out, logits[:, 0].tolist())


if __name__ == "__main__":
    main()
