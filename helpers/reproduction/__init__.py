"""What holds for Wafer and the original study only."""
