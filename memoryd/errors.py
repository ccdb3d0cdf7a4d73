"""The one exception for failures that are expected and that the user can mend."""


class MemorydError(Exception):
    """What went wrong (`problem`) and what to do about it (`next_step`)."""

    def __init__(self, problem: str, next_step: str) -> None:
        super().__init__(problem, next_step)
        self.problem = problem
        self.next_step = next_step

    def __str__(self) -> str:
        return f"{self.problem} {self.next_step}"
