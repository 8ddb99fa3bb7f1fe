"""Training masks that keep groups whole, each shaped like a first one."""

import math
from collections.abc import Iterator
from itertools import chain, combinations, islice, product

import numpy as np

MOST_LISTED = 5000  # Up to this many possible test sets are all compared; past it some are drawn.
DRAWN = 50
COPY_TRIES = 20

Tested = tuple[int, ...]  # the groups on the test side, in order


def group_masks(
    labels: np.ndarray, is_train: np.ndarray, groups: np.ndarray
) -> Iterator[np.ndarray]:
    """Yield other splits that test as many groups as the first does, until there are no more.

    Each takes the groups that were tested least so far. Every class is trained on, and every
    class that the first split tests is tested.
    """
    group_of, counts = _class_counts(labels, groups)
    first = tuple(np.unique(group_of[~is_train]).tolist())
    totals, wanted = counts.sum(axis=0), counts[list(first)].sum(axis=0)
    times = np.bincount(first, minlength=len(counts))
    generator = np.random.default_rng(0)

    def usable(options: Iterator[Tested]) -> dict[Tested, float]:
        """Keep the test sets that can be used, each with its distance from the first's counts."""
        held = ((tested, counts[list(tested)].sum(axis=0)) for tested in options)
        return {
            tested: np.square((size - wanted) / totals).sum()
            for tested, size in held
            if (size < totals).all() and size[wanted > 0].all()
        }

    # Where each group has one class, as a patient has one diagnosis, count them class by class.
    kinds = counts.argmax(axis=1) * ((counts > 0).sum(axis=1).max() == 1)
    members = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]
    strata = [(among, int(np.isin(among, first).sum())) for among in members]
    listed = math.prod(math.comb(len(among), take) for among, take in strata) <= MOST_LISTED
    options = usable(_all_choices(strata)) if listed else {}
    # A group that lacks a class can be tested only beside one that has it.
    for size in range(len(first) + 1, len(counts) if listed and len(strata) == 1 else 0):
        if not (untested := set(range(len(counts))).difference(*options)):
            break
        larger = islice(combinations(range(len(counts)), size), MOST_LISTED)
        options |= usable(tested for tested in larger if untested.intersection(tested))

    seen = {first}
    while True:
        if not listed:
            # The first draws only break ties; the later ones stray, in case those are unusable.
            blurs = np.geomspace(1, 20, DRAWN).round()
            orders = (times + blur * generator.random(len(times)) for blur in blurs)
            options = usable(_least(strata, order) for order in orders)
        if not (unseen := [tested for tested in options if tested not in seen]):
            return
        distances = [options[tested] for tested in unseen]
        worn = [times[list(tested)].mean() for tested in unseen]
        chosen = unseen[np.lexsort(np.array([generator.random(len(unseen)), distances, worn]))[0]]
        seen.add(chosen)
        times[list(chosen)] += 1
        yield ~np.isin(group_of, chosen)


def copy_masks(
    labels: np.ndarray, is_train: np.ndarray, copies: np.ndarray
) -> Iterator[np.ndarray]:
    """Yield random splits with the first one's class counts, or the nearest that copies allow."""
    set_of, counts = _class_counts(labels, copies)
    class_of = np.unique(labels, return_inverse=True)[1]
    totals, wanted = counts.sum(axis=0), np.bincount(class_of[is_train], minlength=counts.shape[1])
    is_single = counts.sum(axis=1) == 1
    singles = [np.flatnonzero(is_single & (column > 0)) for column in counts.T]
    generator = np.random.default_rng(0)

    def draw() -> np.ndarray:
        trained = np.zeros(len(counts), dtype=bool)
        room = np.stack([totals - wanted, wanted])  # on the test and training sides
        # The sets of copies go first, so that single series can make up the counts.
        for one in generator.permutation(np.flatnonzero(~is_single)):
            overflow = np.maximum(counts[one] - room.clip(0), 0).sum(axis=1)
            space = room.clip(0) @ counts[one]
            drawn = generator.random() * space.sum() < space[1]
            trained[one] = drawn if overflow[0] == overflow[1] else overflow.argmin()
            room[int(trained[one])] -= counts[one]
        for among, take in zip(singles, room[1].clip(0), strict=True):
            trained[generator.permutation(among)[:take]] = True
        return trained

    while True:
        misses: dict[int, np.ndarray] = {}
        for trained in (draw() for _ in range(COPY_TRIES)):
            held = counts[trained].sum(axis=0)
            if held[wanted > 0].all() and (held < totals)[wanted < totals].all():
                misses.setdefault(np.abs(held - wanted).sum(), trained)
            if 0 in misses:
                break
        if not misses:
            return
        yield misses[min(misses)][set_of]


def _class_counts(labels: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's group number, and the rows of each group (down) and class (across)."""
    class_of, group_of = (np.unique(names, return_inverse=True)[1] for names in (labels, groups))
    counts = np.zeros((group_of.max() + 1, class_of.max() + 1), dtype=int)
    np.add.at(counts, (group_of, class_of), 1)
    return group_of, counts


def _all_choices(strata: list[tuple[np.ndarray, int]]) -> Iterator[Tested]:
    for parts in product(*(combinations(among.tolist(), take) for among, take in strata)):
        yield tuple(sorted(chain(*parts)))


def _least(strata: list[tuple[np.ndarray, int]], order: np.ndarray) -> Tested:
    parts = [among[order[among].argsort()[:take]] for among, take in strata]
    return tuple(np.sort(np.concatenate(parts)).tolist())
