"""Trains the encoder on the folder's `lessons/`, and writes `encoder.safetensors` there."""

import argparse
import json
import math
import random
import subprocess
from pathlib import Path

import examples
import pretrained
import torch
from bert import Bert
from descent import IMPORTANCE, pace
from safetensors.torch import save_file
from sequences import DEVICE, Sequences, in_bfloat16
from shrink import shrink
from torch import Tensor, nn
from torch.nn import functional

SAMPLE_TEXTS = 2000
# Token embeddings have unit size and the matrices' weights far less, so they need longer steps.
TOKEN_RATE_FACTOR = 10
# Softer targets keep the order among the calm texts, whose shares all lie near zero.
TEMPERATURE = 2


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", required=True, help="the pretrained model to shrink")
    parser.add_argument("--piece-ids", required=True, help="the program cli/examples/piece_ids.rs")
    parser.add_argument("--layers", type=int, default=4)
    parser.add_argument("--width", type=int, default=256)
    parser.add_argument("--inner", type=int, default=512, help="neurons a layer")
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--batch", type=int, default=1024, help="texts a step")
    parser.add_argument("--rate", type=float, default=1e-3)
    return parser.parse_args()


def split(texts: list[str], args: argparse.Namespace) -> Sequences:
    command = [args.piece_ids, args.folder]
    return Sequences(json.loads(subprocess.check_output(command, input=json.dumps(texts).encode())))


def starting_model(texts: list[str], args: argparse.Namespace) -> Bert:
    starts = json.loads((args.folder / "starts.json").read_text(encoding="utf-8"))
    sample = split(random.sample(texts, min(SAMPLE_TEXTS, len(texts))), args)
    wide = pretrained.load(args.model, starts, args.layers).to(DEVICE)
    with DEVICE:
        return shrink(wide, args.width, args.inner, sample.ids.long(), sample.mask)


def train(model: Bert, sequences: Sequences, logits: Tensor, args: argparse.Namespace) -> None:
    targets = (logits / TEMPERATURE).sigmoid()
    others = [value for name, value in model.named_parameters() if name != "tokens.weight"]
    groups = [{"params": others}, {"params": model.tokens.parameters(), "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    every_row = torch.arange(len(sequences))
    steps = args.epochs * math.ceil(len(sequences) / args.batch)
    batches = (one for _ in range(args.epochs) for one in sequences.batches(every_row, args.batch))
    for step, (rows, ids, mask) in enumerate(batches):
        for group, factor in zip(optimiser.param_groups, (1, TOKEN_RATE_FACTOR), strict=True):
            group["lr"] = factor * args.rate * pace(step / steps)
        with in_bfloat16():
            softened = model(ids, mask) / TEMPERATURE
        functional.binary_cross_entropy_with_logits(softened, targets[rows], IMPORTANCE).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        if step % 2000 == 0:
            error = (TEMPERATURE * softened - logits[rows])[:, 0].square().mean().sqrt().item()
            print(f"encoder: step {step} of {steps}, {error:.3f} from the teachers", flush=True)


def main() -> None:
    args = arguments()
    random.seed(1)
    torch.manual_seed(1)
    paths = sorted(args.folder.glob("lessons/*.jsonl"))
    lessons = [row for path in paths for row in examples.read_lines(path)]
    texts = [row["text"] for row in lessons]
    logits = torch.tensor([row["logits"] for row in lessons], device=DEVICE)
    model = starting_model(texts, args)
    train(model, split(texts, args), logits, args)

    heads = {"heads": torch.tensor([float(model.shape.heads)])}
    save_file(model.state_dict() | heads, args.folder / "encoder.safetensors")
    _, held_out = examples.read(args.folder)
    scores = split([one.text for one in held_out], args).predict(model)[:, 0]
    examples.report("encoder", held_out, scores.tolist())


if __name__ == "__main__":
    main()
