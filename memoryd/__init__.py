"""Keeps a personal AI agent's Markdown memory small, current and auditable."""

__version__ = "1.0.0"
