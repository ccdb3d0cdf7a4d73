"""Reflection: the worksheet that a model answers, and the check of every claim in its answer."""
