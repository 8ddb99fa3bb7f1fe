"""The PyTorch modules. Each maps the two arrays of `Encoded` to class scores (logits)."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from helpers.neural.designs import Design


class Dense(nn.Module):
    """A multilayer perceptron or, with no hidden layer, a perceptron."""

    def __init__(self, design: Design, n_inputs: int, n_steps: int, n_classes: int) -> None:
        super().__init__()
        widths = (n_inputs * n_steps, *design.widths)
        self.layers = nn.Sequential(nn.Flatten())
        for before, after in pairwise(widths):
            self.layers.extend([nn.Linear(before, after), nn.ReLU()])
        self.layers.append(nn.Linear(widths[-1], n_classes))

    def forward(self, values: Tensor, points: Tensor) -> Tensor:
        return self.layers(values)


class Convolutional(nn.Module):
    """A small fully convolutional network with global average pooling (Wang et al., 2017)."""

    def __init__(self, design: Design, n_inputs: int, n_steps: int, n_classes: int) -> None:
        super().__init__()
        self.stride = design.stride
        self.convolutions, self.norms = nn.ModuleList(), nn.ModuleList()
        before, stride = n_inputs, design.stride
        for width, kernel, gap in zip(design.widths, design.kernels, design.dilations, strict=True):
            margin = (gap * (kernel - 1) + 1 - stride) // 2
            # Images one row high: only Conv2d has the faster channels-last layout.
            self.convolutions.append(
                nn.Conv2d(before, width, (1, kernel), stride, (0, margin), (1, gap), bias=False)
            )
            self.norms.append(nn.BatchNorm1d(width))
            before, stride = width, 1
        self.output = nn.Linear(before, n_classes)

    def features(self, values: Tensor, points: Tensor) -> tuple[Tensor, Tensor]:
        """Return the last convolution's (series, steps, filters), and the points in each step."""
        points = _patches(points, self.stride).sum(dim=2)
        hidden, present = values.mT.contiguous(), points > 0
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            hidden = convolution(hidden[:, None].permute(0, 3, 1, 2))[:, :, 0].mT
            if present.all():
                hidden = norm(hidden.flatten(0, 1)).view(hidden.shape)
            else:
                # Padding stays zero and out of the statistics, as if the series ended there.
                hidden = torch.zeros_like(hidden).index_put((present,), norm(hidden[present]))
            hidden = hidden.relu()
        return hidden, points

    def forward(self, values: Tensor, points: Tensor) -> Tensor:
        features, points = self.features(values, points)
        shares = points / points.sum(dim=1, keepdim=True)
        return self.output((shares[:, :, None] * features).sum(dim=1))

    def activation_map(self, values: Tensor, points: Tensor, column: int) -> Tensor:
        """Return a class's score at every point, series after series.

        The output layer is linear, so it can be applied before the average instead of after.
        """
        features, points = self.features(values, points)
        scores = self.output(features)[:, :, column]
        return scores.flatten().repeat_interleave(points.flatten().long())


class Recurrent(nn.Module):
    """Gated recurrent units. They read several points a step, because steps are slow."""

    def __init__(self, design: Design, n_inputs: int, n_steps: int, n_classes: int) -> None:
        super().__init__()
        self.stride = design.stride
        self.layers = nn.ModuleList(
            nn.GRU(before, after, batch_first=True)
            for before, after in pairwise((n_inputs * design.stride, *design.widths))
        )
        self.output = nn.Linear(design.widths[-1], n_classes)

    def forward(self, values: Tensor, points: Tensor) -> Tensor:
        states = _patches(values.mT, self.stride)
        for layer in self.layers:
            states, _ = layer(states)
        last_before_padding = (points.count_nonzero(dim=1) - 1) // self.stride
        return self.output(states[torch.arange(len(states)), last_before_padding])


def _patches(sequence: Tensor, size: int) -> Tensor:
    """Join each run of `size` steps into one: (series, steps, ...) to (series, patches, values)."""
    return sequence.reshape(len(sequence), sequence.shape[1] // size, -1)


NETWORKS = {"dense": Dense, "convolutional": Convolutional, "recurrent": Recurrent}
