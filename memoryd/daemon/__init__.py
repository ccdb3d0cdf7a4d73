"""Watching and scheduling."""
