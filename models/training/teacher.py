"""A pretrained masked-language model with a head for our outputs. It reads the text as typed."""

from pathlib import Path

import torch
from bert import MAX_TOKENS, OUTPUTS
from sequences import DEVICE, Sequences, in_bfloat16
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM, AutoTokenizer


class Teacher(nn.Module):
    def __init__(
        self, name: str | Path, dtype: torch.dtype = torch.float32, layers: int | None = None
    ) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        depth = {"num_hidden_layers": layers} if layers else {}
        self.language = AutoModelForMaskedLM.from_pretrained(name, dtype=dtype, **depth)
        self.head = nn.Linear(self.language.config.hidden_size, OUTPUTS)
        self.to(DEVICE)

    @classmethod
    def trained(cls, folder: Path) -> "Teacher":
        teacher = cls(folder, torch.bfloat16)
        teacher.head.load_state_dict(torch.load(folder / "head.pt", map_location=DEVICE))
        teacher.eval()
        return teacher

    def save(self, folder: Path) -> None:
        self.language.bfloat16().save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        torch.save(self.head.state_dict(), folder / "head.pt")

    def read(self, texts: list[str]) -> Sequences:
        return Sequences.of(texts, self.tokenizer, MAX_TOKENS)

    def states(self, ids: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.language.base_model(ids, mask).last_hidden_state
        return states

    def judge(self, states: Tensor, mask: Tensor) -> Tensor:
        with in_bfloat16(enabled=False):
            mean = (states * mask[..., None]).sum(1, dtype=torch.float32) / mask.sum(1)[:, None]
            logits: Tensor = self.head(mean)
        return logits

    def guess(self, states: Tensor) -> Tensor:
        """The logits of each token of the vocabulary."""
        [guesser] = set(self.language.children()) - {self.language.base_model}
        logits: Tensor = guesser(states)
        return logits

    def is_special(self, ids: Tensor) -> Tensor:
        return torch.isin(ids, torch.tensor(self.tokenizer.all_special_ids, device=DEVICE))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.judge(self.states(ids, mask), mask)
