"""Fine-tunes `teacher/` in a folder that `softpedal train --export` has filled."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import examples
import torch
from examples import Example
from sequences import in_bfloat16
from targets import Targets, pace
from teacher import Teacher
from torch import nn

BATCH = 32


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--model", type=Path, required=True, help="a pretrained BERT, from download.py")
    add("--layers", type=int, default=10, help="keep only this many, to spare time")
    add("--frozen", type=int, default=5, help="this many of the lowest do not learn")
    add("--epochs", type=int, default=1)
    add("--rate", type=float, default=7e-5)
    return parser.parse_args()


def train(teacher: Teacher, taught: Sequence[Example], args: argparse.Namespace) -> None:
    sequences, targets = teacher.read([one.text for one in taught]), Targets(taught)
    teacher.requires_grad_(False)
    learning = nn.ModuleList([teacher.head, *teacher.body.encoder.layer[args.frozen :]])
    optimiser = torch.optim.AdamW(learning.requires_grad_().parameters(), fused=True)
    teacher.train()
    for done, (rows, ids, mask) in targets.steps(sequences, args.epochs, BATCH):
        optimiser.param_groups[0]["lr"] = args.rate * pace(done)
        with in_bfloat16():
            loss = targets.loss(teacher(ids, mask), rows)
        loss.backward()
        nn.utils.clip_grad_norm_(learning.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
    teacher.eval()


def main() -> None:
    args = arguments()
    torch.manual_seed(1)
    taught, held_out = examples.read(args.folder)
    teacher = Teacher(args.model, num_hidden_layers=args.layers)
    train(teacher, [one for one in taught if one.source != examples.VARIANTS], args)
    teacher.save(args.folder / "teacher")
    examples.report(held_out, teacher.views([one.text for one in held_out])[:, 0].tolist())


if __name__ == "__main__":
    main()
