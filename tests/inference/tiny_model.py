"""A one-layer model with random weights, in the files that SmolLM2 is published in."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

WIDTH = 64
SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
# Byte-level BPE writes each byte that is not printable as a character from U+0100 on.
PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
TOKENS = [*SPECIAL, *map(chr, PRINTABLE), *map(chr, range(256, 512 - len(PRINTABLE))), "ab"]
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
CONFIG = {
    "hidden_size": WIDTH,
    "intermediate_size": WIDTH,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "max_position_embeddings": 2048,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10000,
    "bos_token_id": 1,
    "eos_token_id": 2,
}
ROWS = {"self_attn.q": WIDTH, "self_attn.k": WIDTH // 2, "self_attn.v": WIDTH // 2, "self_attn.o": WIDTH}
ROWS |= {"mlp.gate": WIDTH, "mlp.up": WIDTH, "mlp.down": WIDTH}


def publish(folder):
    random = np.random.default_rng(0)
    weights = {f"layers.0.{name}_proj": random.normal(0, 0.1, (rows, WIDTH)) for name, rows in ROWS.items()}
    for name in "norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm":
        weights[name] = np.ones(WIDTH)
    # All tokens point one way, letters furthest, so the model writes letters and never stops.
    is_letter = np.array([[token.isascii() and token.isalpha()] for token in TOKENS])
    weights["embed_tokens"] = random.normal(0, 0.1, (len(TOKENS), WIDTH)) + 5 * is_letter + 5
    save_file(
        {f"model.{name}.weight": tensor.astype(ml_dtypes.bfloat16) for name, tensor in weights.items()},
        folder / "model.safetensors",
    )
    tokenizer = {
        "model": {"vocab": {token: number for number, token in enumerate(TOKENS)}, "merges": ["a b"]},
        "added_tokens": [{"content": token, "special": True} for token in SPECIAL],
    }
    (folder / "config.json").write_text(json.dumps(CONFIG))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "tokenizer_config.json").write_text(json.dumps({"chat_template": TEMPLATE}))
    return weights
