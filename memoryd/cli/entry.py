"""The `memoryd` program."""

import atexit
import gc
import sys


def main() -> None:
    # Collecting cycles among freshly imported modules costs a quick command a tenth of its time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    arguments = sys.argv[1:]
    # A host reads exit status 2 as "block the prompt", so a hook bypasses the usual parsing.
    if _is_hook(arguments) and not {"-h", "--help"} & set(arguments):
        from memoryd.cli.hook_runner import run_hook

        run_hook(arguments)
        return
    from memoryd.cli.main import run

    run(arguments)


def _is_hook(arguments: list[str]) -> bool:
    command = _command_in(arguments)
    if command == "hook" or "hook" not in arguments:
        return command == "hook"
    from memoryd.cli.main import COMMANDS

    # As in `memoryd -C $UNSET hook EVENT`, which names no command at all.
    return command is not None and all(command not in group for group in COMMANDS.values())


def _command_in(arguments: list[str]) -> str | None:
    pairs = zip(["", *arguments], arguments, strict=False)
    return next((word for before, word in pairs if before != "-C" and word[:1] != "-"), None)
