"""The first layers of a pretrained BERT or DistilBERT, on the pruned vocabulary."""

import re

import torch
from bert import MAX_TOKENS, Bert, Shape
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


def load(name: str, piece_ids: list[int | None], layers: int) -> Bert:
    """A piece without an id starts near the mean of all pieces."""
    source = AutoModel.from_pretrained(name)
    tensors = {renamed(key): tensor for key, tensor in source.state_dict().items()}
    table = tensors["tokens.weight"]
    mean, noise = table.mean(0), 0.5 * table.std(0)
    rows = [mean + noise * torch.randn_like(mean) if i is None else table[i] for i in piece_ids]
    tensors["tokens.weight"] = torch.stack(rows)
    tensors["positions.weight"] = tensors["positions.weight"][:MAX_TOKENS]
    if (segments := tensors.get("embeddings.token_type_embeddings.weight")) is not None:
        tensors["positions.weight"] += segments[0]

    inner, width = tensors["layers.0.up.weight"].shape
    model = Bert(Shape(len(rows), width, source.config.num_attention_heads, inner, layers))
    tensors |= {f"head.{key}": tensor for key, tensor in model.head.state_dict().items()}
    model.load_state_dict({key: tensors[key] for key in model.state_dict()})
    return model
