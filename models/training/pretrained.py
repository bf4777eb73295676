"""The first layers of a pretrained BERT or DistilBERT, on the encoder's vocabulary."""

import re

import torch
from bert import MAX_TOKENS, Bert, Shape
from torch.nn import functional
from transformers import AutoModel

# From Hugging Face's tensor names to ours, applied in order.
RENAMINGS = {
    r"^(encoder|transformer)\.layer": "layers",
    r"embeddings\.word_embeddings": "tokens",
    r"embeddings\.position_embeddings": "positions",
    r"embeddings\.LayerNorm": "norm",
    r"attention\.(self\.query|q_lin)": "query",
    r"attention\.(self\.key|k_lin)": "key",
    r"attention\.(self\.value|v_lin)": "value",
    r"attention\.(output\.dense|out_lin)": "output",
    r"attention\.output\.LayerNorm|sa_layer_norm": "attention_norm",
    r"intermediate\.dense|ffn\.lin1": "up",
    r"output\.dense|ffn\.lin2": "down",
    r"output\.LayerNorm|output_layer_norm": "final_norm",
}


def renamed(name: str) -> str:
    for pattern, ours in RENAMINGS.items():
        name = re.sub(pattern, ours, name)
    return name


def load(name: str, starts: list[list[int]], layers: int) -> Bert:
    """Each piece starts as the mean of some pretrained ones."""
    source = AutoModel.from_pretrained(name)
    tensors = {renamed(key): tensor for key, tensor in source.state_dict().items()}
    ids = torch.tensor([index for start in starts for index in start])
    offsets = torch.tensor([0, *map(len, starts[:-1])]).cumsum(0)
    rows = tensors["tokens.weight"] = functional.embedding_bag(
        ids, tensors["tokens.weight"], offsets
    )
    tensors["positions.weight"] = tensors["positions.weight"][:MAX_TOKENS]
    if (segments := tensors.get("embeddings.token_type_embeddings.weight")) is not None:
        tensors["positions.weight"] += segments[0]

    inner, width = tensors["layers.0.up.weight"].shape
    model = Bert(Shape(len(rows), width, source.config.num_attention_heads, inner, layers))
    tensors |= {f"head.{key}": tensor for key, tensor in model.head.state_dict().items()}
    model.load_state_dict({key: tensors[key] for key in model.state_dict()})
    return model
