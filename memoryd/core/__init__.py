"""Pure logic: no disk, clock, environment or network."""
