"""A BERT classifier under the tensor names that the Rust encoder reads."""

from dataclasses import dataclass

from sequences import in_bfloat16
from torch import Tensor, nn
from torch.nn import functional

OUTPUTS = 9
MAX_TOKENS = 128
NORM_EPSILON = 1e-12


@dataclass(frozen=True)
class Shape:
    pieces: int
    width: int
    heads: int
    inner: int
    layers: int


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.heads
        self.query = nn.Linear(shape.width, shape.width)
        self.key = nn.Linear(shape.width, shape.width)
        self.value = nn.Linear(shape.width, shape.width)
        self.output = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, eps=NORM_EPSILON)
        self.up = nn.Linear(shape.width, shape.inner)
        self.down = nn.Linear(shape.inner, shape.width)
        self.final_norm = nn.LayerNorm(shape.width, eps=NORM_EPSILON)

    def attend(self, asking: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        """What the heads gather, side by side."""
        query, key, value = (
            projected.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for projected in (self.query(asking), self.key(states), self.value(states))
        )
        gathered = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        return gathered.transpose(1, 2).flatten(2)

    def forward(self, asking: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        middle = self.attention_norm(asking + self.output(self.attend(asking, states, mask)))
        result: Tensor = self.final_norm(middle + self.down(functional.gelu(self.up(middle))))
        return result


class Bert(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        # Sparse gradients spare an update of the whole table at every step.
        self.tokens = nn.Embedding(shape.pieces, shape.width, sparse=True)
        self.positions = nn.Embedding(MAX_TOKENS, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.head = nn.Linear(shape.width, OUTPUTS)

    def each_layer(self) -> list[Layer]:
        return [layer for layer in self.layers if isinstance(layer, Layer)]

    def embed(self, ids: Tensor) -> Tensor:
        states: Tensor = self.norm(self.tokens(ids) + self.positions.weight[: ids.shape[1]])
        return states

    def states(self, ids: Tensor, mask: Tensor, *, first_only: bool) -> Tensor:
        """The last layer's states. The classifier needs the first token's alone."""
        *lower, last = self.each_layer()
        states = self.embed(ids)
        for layer in lower:
            states = layer(states, states, mask)
        result: Tensor = last(states[:, :1] if first_only else states, states, mask)
        return result

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        return self.judge(self.states(ids, mask, first_only=True))

    def judge(self, states: Tensor) -> Tensor:
        with in_bfloat16(enabled=False):
            logits: Tensor = self.head(states[:, 0].float())
        return logits
