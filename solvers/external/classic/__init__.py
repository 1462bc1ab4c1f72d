"""The model on the classic solver of OR-Tools, which propagates and backtracks."""
