"""Writes the texts on which the teachers give lessons, as `texts/ROUND.jsonl` in the folder.

Round 0 holds the examples. Each later one holds new texts made from them: cut, joined, given other
words, and partly rewritten by a masked-language model. They need not make sense: their labels
come from the teachers, and so they show the encoder far more of what the teachers know.
"""

import argparse
import random
import re
from pathlib import Path

import examples
import torch
from sequences import DEVICE, PREDICTED_AT_ONCE
from teacher import Teacher
from torch import Tensor

# The encoder reads no more of a comment than this.
MOST_WORDS = 70
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
CUT_SHARE = 0.25
JOINED_SHARE = 0.15
SWAPPED_SHARE = 0.3
REWRITTEN_SHARE = 0.75
# These come from the round before, and so stray further from the examples.
INHERITED_SHARE = 0.3
MASKED_SHARES = (0.15, 0.5)
TEMPERATURE = 1.15

# A text, and the source of the example that it comes from.
Draft = tuple[str, str]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--writer", required=True, help="a teacher that was trained with --alpha")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--texts", type=int, default=250_000, help="in each round")
    return parser.parse_args()


def cut(text: str) -> str:
    """A random run of sentences, or of words where there is only one."""
    parts = SENTENCE_END.split(text)
    parts = parts if len(parts) > 1 else text.split()
    first, last = sorted(random.sample(range(len(parts) + 1), 2)) if parts else (0, 0)
    return " ".join(parts[first:last])


def varied(draft: Draft, other: Draft, vocabulary: list[str]) -> Draft:
    text, source = draft
    if random.random() < CUT_SHARE or text.count(" ") > MOST_WORDS:
        text = cut(text)
    if random.random() < JOINED_SHARE:
        text = " ".join(random.sample([text, cut(other[0])], 2))
    words = text.split()[:MOST_WORDS]
    while words and random.random() < SWAPPED_SHARE:
        words[random.randrange(len(words))] = random.choice(vocabulary)
    return " ".join(words), source


def refilled(writer: Teacher, ids: Tensor, mask: Tensor) -> Tensor:
    special = writer.is_special(ids)
    shares = torch.empty(len(ids), 1, device=DEVICE).uniform_(*MASKED_SHARES)
    blank = (torch.rand(ids.shape, device=DEVICE) < shares) & ~special
    ids = ids.masked_fill(blank, writer.tokenizer.mask_token_id)
    # Every other place first, so that of two neighbours the second fits the first.
    for parity in (0, 1):
        now = blank & (torch.arange(ids.shape[1], device=DEVICE) % 2 == parity)
        logits = writer.guess(writer.states(ids, mask)[now]).float()
        noise = torch.empty_like(logits).exponential_().log_()
        ids[now] = logits.sub_(noise, alpha=TEMPERATURE).argmax(1)
    return ids


@torch.inference_mode()
def rewritten(writer: Teacher, texts: list[str]) -> list[str]:
    sequences = writer.read(texts)
    result = texts.copy()
    for rows, ids, mask in sequences.batches(torch.arange(len(texts)), PREDICTED_AT_ONCE):
        new_ids = refilled(writer, ids, mask).tolist()
        decoded = writer.tokenizer.backend_tokenizer.decode_batch(new_ids)
        for row, text in zip(rows.tolist(), decoded, strict=True):
            result[row] = text.strip()
    return result


def main() -> None:
    args = arguments()
    random.seed(1)
    torch.manual_seed(1)
    taught, _ = examples.read(args.folder)
    writer = Teacher.trained(args.folder / args.writer)
    seeds = [(one.text, one.source) for one in taught]
    weights = [min(max(one.weight, 0.5), 2) for one in taught]
    # Each word once, so that the rare ones and the encoder's every word get their turn.
    pieces = (args.folder / "pieces.txt").read_text(encoding="utf-8").split("\n")
    words = (word for text, _ in seeds for word in text.split())
    vocabulary = sorted({word for word in (*words, *pieces) if word.isalpha()})

    drafts = seeds
    for number in range(args.rounds + 1):
        if number:
            inherited = int(INHERITED_SHARE * args.texts)
            drawn = random.choices(seeds, weights, k=args.texts - inherited)
            drawn += random.choices(drafts, k=inherited)
            random.shuffle(drawn)
            drafts = [varied(draft, random.choice(seeds), vocabulary) for draft in drawn]
            count = int(REWRITTEN_SHARE * args.texts)
            texts, sources = zip(*drafts[:count], strict=True)
            drafts[:count] = zip(rewritten(writer, list(texts)), sources, strict=True)
        rows = ({"text": text, "source": source} for text, source in dict(drafts).items() if text)
        examples.write_lines(args.folder / f"texts/{number}.jsonl", rows)
        print(f"texts: round {number} of {args.rounds}", flush=True)


if __name__ == "__main__":
    main()
