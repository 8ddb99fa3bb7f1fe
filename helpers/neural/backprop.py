"""One step of backpropagation, small enough to follow with a calculator.

The network has two inputs, two tanh hidden units and two softmax outputs, with no biases.
A weight matrix has one row for each unit that it feeds.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Layers(NamedTuple):
    """One matrix for each layer: its weights, or the gradient of the loss with respect to them."""

    hidden: np.ndarray
    output: np.ndarray


@dataclass(frozen=True, eq=False)
class Step:
    inputs: np.ndarray
    target: np.ndarray  # one-hot
    weights: Layers
    hidden: np.ndarray  # activations
    probabilities: np.ndarray
    loss: float
    output_error: np.ndarray  # slope of the loss in each output unit's weighted sum
    hidden_error: np.ndarray  # the same for each hidden unit
    gradients: Layers
    learning_rate: float
    new_weights: Layers
    loss_after: float


INPUTS = np.array([1.0, -0.5])
TARGET = np.array([1.0, 0.0])
WEIGHTS = Layers(
    hidden=np.array([[0.5, -0.2], [0.3, 0.8]]), output=np.array([[-0.4, 0.6], [0.7, 0.1]])
)


def forward(
    weights: Layers, inputs: np.ndarray, target: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """Return the hidden activations, the class probabilities and the cross-entropy."""
    hidden = np.tanh(weights.hidden @ inputs)
    scores = weights.output @ hidden
    probabilities = np.exp(scores) / np.exp(scores).sum()
    loss = -target @ np.log(probabilities)
    return hidden, probabilities, float(loss)


def worked_step(learning_rate: float = 0.5) -> Step:
    """Run one example forward, send its error backward, and update the weights."""
    hidden, probabilities, loss = forward(WEIGHTS, INPUTS, TARGET)

    # Softmax followed by cross-entropy has a simple slope: predicted minus wanted.
    output_error = probabilities - TARGET
    # The error returns along the same weights, times the slope of tanh.
    hidden_error = (WEIGHTS.output.T @ output_error) * (1 - hidden**2)
    # A weight's gradient is the error where it ends times the value where it starts.
    gradients = Layers(
        hidden=np.outer(hidden_error, INPUTS),
        output=np.outer(output_error, hidden),
    )

    new_weights = Layers(
        hidden=WEIGHTS.hidden - learning_rate * gradients.hidden,
        output=WEIGHTS.output - learning_rate * gradients.output,
    )
    _, _, loss_after = forward(new_weights, INPUTS, TARGET)
    return Step(
        INPUTS, TARGET, WEIGHTS, hidden, probabilities, loss,
        output_error, hidden_error, gradients, learning_rate, new_weights, loss_after,
    )  # fmt: skip


def autograd_gradients() -> Layers:
    """Return the same gradients, found by PyTorch from the forward pass alone."""
    import torch

    hidden, output = (torch.tensor(matrix, requires_grad=True) for matrix in WEIGHTS)
    scores = output @ torch.tanh(hidden @ torch.tensor(INPUTS))
    loss = torch.nn.functional.cross_entropy(scores, torch.tensor(TARGET))
    return Layers(*(part.numpy() for part in torch.autograd.grad(loss, [hidden, output])))
