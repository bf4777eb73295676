"""What the teachers' and the encoder's training share: the loss's weights and the schedule."""

import torch
from sequences import DEVICE

# What each output's loss counts: hiding, the seven categories, the moderator.
IMPORTANCE = torch.tensor([1.0, *[0.2] * 7, 0.6], device=DEVICE)
WARM_UP = 0.06


def pace(done: float) -> float:
    """The share of the full learning rate at this share of the run: up, then down to nothing."""
    return min((done + 1e-3) / WARM_UP, (1 - done) / (1 - WARM_UP))
