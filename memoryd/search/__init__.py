"""The disposable index and its ranking."""
