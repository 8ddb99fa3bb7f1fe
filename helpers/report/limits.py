"""How much the pages show, so that there are at most ten. The CSV files hold everything."""

LISTED_CLASSES, OVERLAID_CLASSES, NAMED_CHANNELS = 12, 4, 64
LISTED_FEATURES, DRAWN_FEATURES = 10, 3
LISTED_ERRORS, DRAWN_ERRORS = 8, 2
DRAWN_FINDINGS, DRAWN_CHANNELS = 3, 9
LONGEST_NAME = 40


def drawn_classes(n_classes: int, n_channels: int) -> int:
    """With one channel, classes fill two rows of panels; with more, only one."""
    return min(n_classes, 8 if n_channels == 1 else 6)
