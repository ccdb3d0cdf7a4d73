"""One use case per file. Each returns data and prints nothing."""
