"""Train and run a network, reproducibly and without disturbing PyTorch's global settings."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from helpers.neural.designs import Design
from helpers.neural.encoding import Encoded
from helpers.neural.networks import NETWORKS

WARM_UP = 0.2  # share of the updates over which the learning rate rises
STEPS_AT_ONCE = 32_768  # when predicting; small enough to stay in the processor's cache

# PyTorch's generator and thread count are global, and a Dask worker runs tasks in threads.
_GLOBAL_STATE = threading.RLock()

Labelled = tuple[Encoded, np.ndarray]  # series, and the column of each one's class


@contextmanager
def _one_thread() -> Iterator[None]:
    """Sums depend on how they are split among threads, so results would vary by machine."""
    with _GLOBAL_STATE:
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield
        finally:
            torch.set_num_threads(threads)


def learning_rates(design: Design, n_batches: int) -> np.ndarray:
    """Return the rate for each update: one cycle, a linear rise and then a cosine fall."""
    n_updates = min(max(design.epochs * n_batches, design.min_updates), design.max_updates)
    progress = (np.arange(n_updates) + 0.5) / n_updates
    fall = (1 + np.cos(np.pi * (progress - WARM_UP) / (1 - WARM_UP))) / 2
    return design.learning_rate * np.where(progress < WARM_UP, progress / WARM_UP, fall)


def train(
    design: Design, training: Labelled, held_out: Labelled | None, *, n_classes: int, seed: int
) -> tuple[nn.Module, list[dict[str, float]]]:
    """Return the trained network and one record an epoch."""
    values, points, targets = map(torch.from_numpy, (*training[0], training[1]))
    n_batches = math.ceil(len(targets) / design.batch_size)
    rates = learning_rates(design, n_batches).tolist()
    history = []
    with _one_thread(), torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.default_generator.manual_seed(seed)
        network = NETWORKS[design.kind](design, values.shape[1], values.shape[2], n_classes)
        optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
        for epoch, first in enumerate(range(0, len(rates), n_batches), start=1):
            network.train()
            batches, losses = torch.randperm(len(targets)).tensor_split(n_batches), []
            for rows, rate in zip(batches, rates[first : first + n_batches], strict=False):
                batch = values.index_select(0, rows), points.index_select(0, rows)
                loss = cross_entropy(network(*batch), targets[rows])
                optimiser.param_groups[0]["lr"] = rate
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                losses.append(loss.item())
            network.eval()
            record = {"epoch": epoch, "train_loss": sum(losses) / len(losses)}
            history.append(record | (_score(network, *held_out) if held_out else {}))
    return network, history


def run(function: Callable[[Tensor, Tensor], Tensor], encoded: Encoded) -> np.ndarray:
    """Apply a trained network, or one of its methods, to a few series at a time."""
    size = STEPS_AT_ONCE // encoded.points.shape[1]
    batches = zip(*(torch.from_numpy(array).split(size) for array in encoded), strict=True)
    with _one_thread(), torch.inference_mode():
        return torch.cat([function(*batch) for batch in batches]).double().numpy()


def _score(network: nn.Module, encoded: Encoded, targets: np.ndarray) -> dict[str, float]:
    logits = run(network, encoded)
    return {
        "held_out_loss": cross_entropy(torch.from_numpy(logits), torch.from_numpy(targets)).item(),
        "held_out_error": float(np.mean(logits.argmax(axis=1) != targets)),
    }
