"""`memoryd mcp`."""

import click

from memoryd.cli.common import chosen_folder, example
from memoryd.errors import MemorydError
from memoryd.store.workspace import locate


@click.command(epilog=example("memoryd -C ~/agent mcp"))
def mcp() -> None:
    """Serve memory to an MCP client over stdio.

    The tools are note, recall, brief, reflect and reflect_apply. `memoryd connect` registers the
    server with a host.
    """
    try:
        from memoryd.hosts.mcp_server import serve
    except ImportError as error:
        if (error.name or "").startswith("memoryd"):
            raise
        raise MemorydError(
            "The MCP server needs the mcp extra.",
            "Install `memoryd[mcp]`: in its checkout, run pip install '.[mcp]'",
        ) from None
    serve(locate(chosen_folder()))
