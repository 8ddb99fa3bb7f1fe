"""A first split for data that has groups and came with none."""

import numpy as np

from helpers.errors import InputError

GROUP_SPLIT_TRIES = 200


def group_split(
    labels: np.ndarray, groups: np.ndarray, train_share: float, *, seed: int
) -> np.ndarray:
    """Return a training mask that keeps each group whole and every class on both sides."""
    classes, class_of = np.unique(labels, return_inverse=True)
    names, group_of = np.unique(groups, return_inverse=True)
    counts = np.zeros((len(names), len(classes)))
    np.add.at(counts, (group_of, class_of), 1)
    for label, n_groups in zip(classes, (counts > 0).sum(axis=0), strict=True):
        if n_groups < 2:
            raise InputError(f"class {str(label)!r} occurs in one group only, so cannot be split.")
    shares = counts / counts.sum(axis=0)
    generator = np.random.default_rng(seed)
    for _ in range(GROUP_SPLIT_TRIES):
        order = generator.permutation(len(names))
        held = np.zeros(len(classes))
        in_train = np.zeros(len(names), dtype=bool)
        for group in order:
            # Take a group while that brings its classes nearer their training share.
            grown = held + shares[group]
            closer = np.square(grown - train_share).sum() < np.square(held - train_share).sum()
            needed = (held[shares[group] > 0] == 0).any()
            if (closer or needed) and (grown < 1 - 1e-9).all():
                in_train[group], held = True, grown
        if (held > 0).all():
            return in_train[group_of]
    raise InputError("no split of the groups puts every class on both sides.")
