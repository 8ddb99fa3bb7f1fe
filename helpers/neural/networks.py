"""The PyTorch modules. Each maps the two arrays of `Encoded` to class scores (logits)."""

from itertools import pairwise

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


class AveragedOverTime(nn.Module):
    """Features at every step, global average pooling, then one linear layer."""

    def __init__(self, design: Design, n_classes: int) -> None:
        super().__init__()
        self.stride = design.stride
        self.output = nn.Linear(design.widths[-1], n_classes)

    def features(self, values: Tensor, present: Tensor) -> Tensor:
        """Return (series, steps, width). `present` is False at the steps that are padding."""
        raise NotImplementedError

    def _steps(self, values: Tensor, points: Tensor) -> tuple[Tensor, Tensor]:
        points = points.unflatten(1, (-1, self.stride)).sum(dim=2)
        return self.features(values, points > 0), points

    def forward(self, values: Tensor, points: Tensor) -> Tensor:
        features, points = self._steps(values, points)
        shares = points / points.sum(dim=1, keepdim=True)
        return self.output((shares[:, :, None] * features).sum(dim=1))

    def activation_map(self, values: Tensor, points: Tensor, column: int) -> Tensor:
        """Return a class's score at every point, series after series.

        The output layer is linear, so it can come before the average (Zhou et al., 2016).
        """
        features, points = self._steps(values, points)
        scores = self.output(features)[:, :, column]
        return scores.flatten().repeat_interleave(points.flatten().long())


class Convolutional(AveragedOverTime):
    """A small fully convolutional network, after Wang et al. (2017)."""

    def __init__(self, design: Design, n_inputs: int, n_steps: int, n_classes: int) -> None:
        super().__init__(design, n_classes)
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

    def features(self, values: Tensor, present: Tensor) -> Tensor:
        hidden, is_padded = values.mT.contiguous(), not present.all()
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            hidden = convolution(hidden[:, None].permute(0, 3, 1, 2))[:, :, 0].mT
            if is_padded:
                # Padding stays zero and out of the statistics, as if the series ended there.
                hidden = hidden.new_zeros(hidden.shape).index_put((present,), norm(hidden[present]))
            else:
                hidden = norm(hidden.flatten(0, 1)).view(hidden.shape)
            hidden = hidden.relu()
        return hidden


class Recurrent(AveragedOverTime):
    """Gated recurrent units that read several points a step, since each step is slow."""

    def __init__(self, design: Design, n_inputs: int, n_steps: int, n_classes: int) -> None:
        super().__init__(design, n_classes)
        self.layers = nn.ModuleList(
            nn.GRU(before, after, batch_first=True)
            for before, after in pairwise((n_inputs * design.stride, *design.widths))
        )

    def features(self, values: Tensor, present: Tensor) -> Tensor:
        # Padding comes last, so it cannot reach the states that are averaged.
        hidden = values.mT.reshape(*present.shape, -1)
        for layer in self.layers:
            hidden, _ = layer(hidden)
        return hidden


NETWORKS = {"dense": Dense, "convolutional": Convolutional, "recurrent": Recurrent}
