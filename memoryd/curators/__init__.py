"""Where proposals come from: the built-in curator, or a language model."""
