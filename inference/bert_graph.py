"""A BERT sentence encoder as an ONNX graph, assembled from its published weights without torch.

The graph is written with ONNX Runtime's fused operators from the start, so that loading it optimises nothing.
"""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  # teaches numpy bfloat16, in which some weights are published
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

FUSED = "com.microsoft"
# Seven bits: without VNNI, x86 adds 8-bit products in 16 bits and overflows, so vectors would vary by processor.
LARGEST_STEP = 63
_ROWS_AT_ONCE = 10_000  # a copy of the whole vocabulary takes 400 MB


class _Encoder:
    def __init__(self, weights: dict[str, NDArray[Any]], config: dict[str, Any]) -> None:
        self.weights = weights
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Append a node whose inputs are earlier outputs or constants, and name its output."""
        output = f"{operator}_{len(self.nodes)}"
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def embeddings(self) -> str:
        words, scales = _to_int8(self.weights["embeddings.word_embeddings.weight"])
        rows = self.add("Cast", self.add("Gather", words, "tokens"), to=TensorProto.FLOAT)
        rows = self.add("Mul", rows, self.add("Gather", scales, "tokens"))
        places = self.weights["embeddings.position_embeddings.weight"].astype(np.float32)
        if self.config["model_type"] == "xlm-roberta":  # it counts places from after the padding token's id
            places = places[self.config["pad_token_id"] + 1 :]
        places = places + self.weights["embeddings.token_type_embeddings.weight"][0]
        length = self.add("Shape", "tokens", start=1)
        rows = self.add("Add", rows, self.add("Slice", places, np.array([0]), length))
        epsilon = self.config["layer_norm_eps"]
        return self.add("LayerNormalization", rows, *self.pair("embeddings.LayerNorm"), epsilon=epsilon)

    def layer(self, hidden: str, name: str) -> str:
        parts = (self.dense(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        attended = self.add("MultiHeadAttention", *parts, num_heads=self.config["num_attention_heads"], domain=FUSED)
        hidden = self.residual(attended, hidden, f"{name}.attention.output")
        widened = self.add("Gelu", self.dense(hidden, f"{name}.intermediate.dense"), domain=FUSED)
        return self.residual(widened, hidden, f"{name}.output")

    def residual(self, value: str, skipped: str, name: str) -> str:
        inputs = self.dense(value, f"{name}.dense"), skipped, *self.pair(f"{name}.LayerNorm")
        return self.add("SkipLayerNormalization", *inputs, epsilon=self.config["layer_norm_eps"], domain=FUSED)

    def dense(self, value: str, name: str) -> str:
        weight, bias = self.pair(name)
        steps, scales = _to_int8(weight, LARGEST_STEP)
        return self.add("DynamicQuantizeMatMul", value, steps.T, scales.ravel(), "", bias, domain=FUSED)

    def pair(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weights[f"{name}.weight"].astype(np.float32), self.weights[f"{name}.bias"].astype(np.float32)


def _to_int8(matrix: NDArray[Any], largest_step: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and for each row the scale that restores it."""
    steps, scales = np.empty(matrix.shape, np.int8), np.empty((len(matrix), 1), np.float32)
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        block = matrix[rows].astype(np.float32)
        scales[rows] = np.maximum(np.abs(block).max(axis=1, keepdims=True), 1e-12) / largest_step
        steps[rows] = np.rint(block / scales[rows])
    return steps, scales


def write_encoder(source: Path, target: Path, *, first_token: bool = False) -> None:
    """Write a graph from the token ids of one text to the mean of their last hidden states, or to the first's."""
    config = json.loads((source / "config.json").read_bytes())
    encoder = _Encoder(load_file(source / "model.safetensors"), config)
    hidden = encoder.embeddings()
    for number in range(config["num_hidden_layers"]):
        hidden = encoder.layer(hidden, f"encoder.layer.{number}")
    if first_token:
        pooled = encoder.add("Gather", hidden, np.array(0, np.int64), axis=1)
    else:
        pooled = encoder.add("ReduceMean", hidden, axes=[1], keepdims=0)
    graph = helper.make_graph(
        encoder.nodes,
        "encoder",
        [helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "length"])],
        [helper.make_tensor_value_info(pooled, TensorProto.FLOAT, [1, config["hidden_size"]])],
        encoder.constants,
    )
    operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    onnx.save(helper.make_model(graph, opset_imports=operator_sets, ir_version=8), target)
