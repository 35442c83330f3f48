"""train.py SHAPE: times the reader's training step in PyTorch, in f32. SHAPE is the JSON that `docent-train pace` prints."""

import json
import statistics
import sys
import time

import torch
from torch import Tensor, nn

STEPS = 20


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
        """Gives the loss that `pace` uses, which reaches every parameter."""
        encoded = self.encoder(self.norm(self.tokens(tokens) + self.positions.weight))
        mixed = nn.functional.gelu(self.token(encoded) + self.question(encoded[:, :1]))
        starts, ends, likeness = self.span(mixed).unbind(2)
        return self.rank(likeness.softmax(1).unsqueeze(1) @ mixed).mean() + (starts + ends).mean()


def main() -> None:
    shape = json.loads(sys.argv[1])
    reader = Reader(shape).cuda()
    optimiser = torch.optim.AdamW(reader.parameters(), lr=1e-5)
    tokens = torch.arange(shape["tokens"]).repeat(shape["batch"], 1)
    times = []
    # The first half warms up.
    for _ in range(2 * STEPS):
        started = time.perf_counter()
        optimiser.zero_grad()
        reader(tokens.cuda()).backward()
        optimiser.step()
        torch.cuda.synchronize()
        times.append(1000 * (time.perf_counter() - started))
    print(json.dumps({"reader_ms": statistics.median(times[STEPS:]), "device": torch.cuda.get_device_name()}))


if __name__ == "__main__":
    main()
