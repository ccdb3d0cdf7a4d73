import click
from click.shell_completion import BashComplete, FishComplete, ShellComplete, ZshComplete

from memoryd.cli.common import example

_SHELLS: dict[str, type[ShellComplete]] = {
    "bash": BashComplete,
    "zsh": ZshComplete,
    "fish": FishComplete,
}


@click.command(epilog=example("memoryd completion bash >> ~/.bashrc"))
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands in your shell."""
    program = context.find_root().command
    click.echo(_SHELLS[shell](program, {}, "memoryd", "_MEMORYD_COMPLETE").source())
