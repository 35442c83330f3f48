"""encoder.py READER OUT BITS: writes a BERT encoder of the reader's shape, with random weights of 32 or 8 bits, as ONNX."""

import gzip
import json
import struct
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

TOKENS = 128


class Graph:
    """Each method adds to the graph, and gives the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.random = np.random.default_rng(0)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(operator, inputs, [f"value{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, values: Any, dtype: type = np.float32) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(values, dtype), f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def weights(self, *shape: int, mean: float = 0.0) -> str:
        return self.constant(self.random.normal(mean, 0.02, shape))

    def linear(self, x: str, inputs: int, outputs: int) -> str:
        return self.node("Add", self.node("MatMul", x, self.weights(inputs, outputs)), self.weights(outputs))

    def add_and_norm(self, x: str, y: str, width: int) -> str:
        return self.node("LayerNormalization", self.node("Add", x, y), self.weights(width, mean=1.0), self.weights(width))

    def reshape(self, x: str, *shape: int) -> str:
        return self.node("Reshape", x, self.constant(shape, np.int64))

    def gelu(self, x: str) -> str:
        """As PyTorch exports it, which is the pattern that onnxruntime fuses."""
        erf = self.node("Erf", self.node("Div", x, self.constant(2**0.5)))
        return self.node("Mul", self.node("Mul", x, self.node("Add", erf, self.constant(1.0))), self.constant(0.5))

    def layer(self, x: str, width: int, heads: int, feed_forward: int) -> str:
        size = width // heads
        query, key, value = (
            self.node("Transpose", self.reshape(self.linear(x, width, width), 1, TOKENS, heads, size), perm=order)
            for order in ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3])
        )
        scores = self.node("Div", self.node("MatMul", query, key), self.constant(size**0.5))
        mixed = self.node("Transpose", self.node("MatMul", self.node("Softmax", scores), value), perm=[0, 2, 1, 3])
        x = self.add_and_norm(self.linear(self.reshape(mixed, 1, TOKENS, width), width, width), x, width)
        return self.add_and_norm(self.linear(self.gelu(self.linear(x, width, feed_forward)), feed_forward, width), x, width)


def main() -> None:
    reader = gzip.decompress(Path(sys.argv[1]).read_bytes())
    (length,) = struct.unpack_from("<I", reader, 8)
    model = json.loads(reader[12 : 12 + length])["model"]
    layers, width, heads, feed_forward = (model["config"][key] for key in ("layers", "width", "heads", "feed_forward"))

    graph = Graph()
    embedded = graph.node("Gather", graph.weights(len(model["vocabulary"]["pieces"]), width), "tokens")
    x = graph.add_and_norm(embedded, graph.weights(1, TOKENS, width), width)
    for _ in range(layers):
        x = graph.layer(x, width, heads, feed_forward)

    tokens = helper.make_tensor_value_info("tokens", TensorProto.INT32, [1, TOKENS])
    encoded = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, TOKENS, width])
    whole = helper.make_graph(graph.nodes, "encoder", [tokens], [encoded], graph.constants)
    onnx.save(helper.make_model(whole, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), sys.argv[2])
    if sys.argv[3] == "8":
        quantize_dynamic(sys.argv[2], sys.argv[2])
    print(f"{layers} layers of width {width}, {heads} heads, feed-forward {feed_forward}")


if __name__ == "__main__":
    main()
