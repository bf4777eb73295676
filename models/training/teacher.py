"""A pretrained model with a head for our outputs. It reads the text as typed."""

from pathlib import Path

import torch
from bert import MAX_TOKENS, OUTPUTS
from sequences import DEVICE, Sequences, in_bfloat16
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer


class Teacher(nn.Module):
    def __init__(self, folder: Path, **configuration: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.body = AutoModel.from_pretrained(
            folder, dtype=torch.float32, add_pooling_layer=False, **configuration
        )
        self.head = nn.Linear(self.body.config.hidden_size, OUTPUTS)
        self.to(DEVICE)

    @classmethod
    def trained(cls, folder: Path) -> "Teacher":
        teacher = cls(folder)
        teacher.head.load_state_dict(torch.load(folder / "head.pt", map_location=DEVICE))
        teacher.eval()
        return teacher

    def save(self, folder: Path) -> None:
        self.body.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        torch.save(self.head.state_dict(), folder / "head.pt")

    def read(self, texts: list[str]) -> Sequences:
        return Sequences(self.tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"])

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states = self.body(ids, mask).last_hidden_state
        with in_bfloat16(enabled=False):
            mean = (states * mask[..., None]).sum(1, dtype=torch.float32) / mask.sum(1)[:, None]
            logits: Tensor = self.head(mean)
        return logits

    def views(self, texts: list[str]) -> Tensor:
        return self.read(texts).predict(self)
