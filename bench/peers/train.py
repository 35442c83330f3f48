"""train.py SHAPE DEVICE: times the reader's training step in PyTorch, in f32.

SHAPE is the JSON that `docent-train pace` prints, and DEVICE is cpu or cuda.
"""

import json
import statistics
import sys
import time

import torch
from torch import Tensor, nn


class Reader(nn.Module):
    """The network of models/src/reader.rs, which has no dropout."""

    def __init__(self, shape: dict[str, int]) -> None:
        super().__init__()
        width = shape["width"]
        self.tokens = nn.Embedding(shape["vocabulary"], width)
        self.positions = nn.Embedding(shape["tokens"], width)
        self.norm = nn.LayerNorm(width)
        layer = nn.TransformerEncoderLayer(width, shape["heads"], shape["feed_forward"], dropout=0.0, activation="gelu", batch_first=True)
        self.encoder = nn.TransformerEncoder(layer, shape["layers"])
        self.token, self.question = nn.Linear(width, width), nn.Linear(width, width)
        self.span, self.rank = nn.Linear(width, 3), nn.Linear(width, 1)

    def forward(self, tokens: Tensor) -> Tensor:
        """Gives a loss that reaches every parameter."""
        encoded = self.encoder(self.norm(self.tokens(tokens) + self.positions.weight))
        mixed = nn.functional.gelu(self.token(encoded) + self.question(encoded[:, :1]))
        starts, ends, likeness = self.span(mixed).unbind(2)
        return self.rank(likeness.softmax(1).unsqueeze(1) @ mixed).mean() + (starts + ends).mean()


def main() -> None:
    shape, device = json.loads(sys.argv[1]), sys.argv[2]
    steps = shape["steps"]
    reader = Reader(shape).to(device)
    optimiser = torch.optim.AdamW(reader.parameters(), lr=1e-5)
    tokens = torch.arange(shape["tokens"]).repeat(shape["batch"], 1)
    times = []
    # The first half warms up.
    for _ in range(2 * steps):
        started = time.perf_counter()
        optimiser.zero_grad()
        reader(tokens.to(device)).backward()
        optimiser.step()
        if device == "cuda":
            torch.cuda.synchronize()
        times.append(1000 * (time.perf_counter() - started))
    name = torch.cuda.get_device_name() if device == "cuda" else f"{torch.get_num_threads()} threads"
    print(json.dumps({"reader_ms": statistics.median(times[steps:]), "device": name}))


if __name__ == "__main__":
    main()
