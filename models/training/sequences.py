"""Token ids on the training device, in batches of like length."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
# Lengths are padded to a multiple of this, so that few kernel shapes are compiled.
LENGTH_STEP = 4
PREDICTED_AT_ONCE = 16 if DEVICE.type == "cpu" else 512


def in_bfloat16(*, enabled: bool = True) -> torch.autocast:
    """Heads turn it off: logits in bfloat16 would tie, which blurs a ranking."""
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=enabled)


class Sequences:
    def __init__(self, ids: Sequence[Sequence[int]]) -> None:
        lengths = torch.tensor([len(row) for row in ids])
        self.widths = (lengths + LENGTH_STEP - 1) // LENGTH_STEP * LENGTH_STEP
        self.mask = (
            torch.arange(int(self.widths.max()), device=DEVICE) < lengths.to(DEVICE)[:, None]
        )
        self.ids = torch.zeros_like(self.mask, dtype=torch.int32)
        flat = np.fromiter(chain.from_iterable(ids), np.int32)
        self.ids.masked_scatter_(self.mask, torch.from_numpy(flat).to(DEVICE))

    def __len__(self) -> int:
        return len(self.widths)

    def batches(self, rows: Tensor, size: int) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        """The rows, ids and mask of each batch, in random order."""
        rows = rows[torch.randperm(len(rows))]
        widths, order = self.widths[rows].sort(stable=True)
        groups = rows[order].to(DEVICE).split(size)
        widest = [int(group[-1]) for group in widths.split(size)]
        for index in torch.randperm(len(groups)).tolist():
            group, width = groups[index], widest[index]
            yield group, self.ids[group, :width].long(), self.mask[group, :width]

    @torch.inference_mode()
    def predict(self, model: Callable[[Tensor, Tensor], Tensor]) -> Tensor:
        """The model's outputs, in the order of the sequences."""
        batches = self.batches(torch.arange(len(self)), PREDICTED_AT_ONCE)
        done = [(rows, model(ids, mask)) for rows, ids, mask in batches]
        rows, outputs = map(torch.cat, zip(*done, strict=True))
        return outputs[rows.argsort()].cpu()
