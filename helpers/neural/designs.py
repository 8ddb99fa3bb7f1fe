"""The size and training schedule of each network. docs/networks.md says how they were chosen."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Design:
    kind: Literal["dense", "convolutional", "recurrent"]
    widths: tuple[int, ...]  # units or filters in each hidden layer
    kernels: tuple[int, ...] = ()  # one for each convolution
    dilations: tuple[int, ...] = ()  # likewise
    stride: int = 1  # points that the first layer moves at a time
    epochs: int
    batch_size: int
    learning_rate: float  # the peak of the schedule
    # Epochs alone would give a tiny training set too few updates, and a huge one too many.
    min_updates: int = 150
    max_updates: int = 3000

    @property
    def description(self) -> str:
        """Say what the layers are, in one line of plain text.

        >>> Design(kind="dense", widths=(8, 4), epochs=1, batch_size=1, learning_rate=1).description
        'Flattened series, rectifier layers of 8, 4 units, then softmax'
        """
        widths, kernels, dilations = (
            ", ".join(map(str, sizes)) for sizes in (self.widths, self.kernels, self.dilations)
        )
        hidden = f", rectifier layers of {widths} units" if self.widths else ""
        layers = {
            "dense": f"Flattened series{hidden}",
            "convolutional": f"Convolutions of {widths} filters (kernels {kernels}; dilations "
            f"{dilations}; first stride {self.stride}), averaged over time",
            "recurrent": f"Last state of a GRU ({widths} units, {self.stride} points a step)",
        }
        return f"{layers[self.kind]}, then softmax"


DESIGNS: dict[str, Design] = {
    "perceptron": Design(kind="dense", widths=(), epochs=30, batch_size=64, learning_rate=0.02),
    "mlp": Design(kind="dense", widths=(128, 128), epochs=30, batch_size=64, learning_rate=0.002),
    "fcn": Design(
        kind="convolutional",
        widths=(16, 32, 32),
        kernels=(8, 5, 5),
        dilations=(1, 4, 12),
        stride=2,
        epochs=50,
        batch_size=64,
        learning_rate=0.02,
    ),
    "gru": Design(
        kind="recurrent", widths=(32,), stride=8, epochs=30, batch_size=64, learning_rate=0.02
    ),
}
