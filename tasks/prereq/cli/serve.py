from contextlib import suppress

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="On any but loopback, reading needs a token too.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one.")
@home_option
def command(host: str, port: int, home: Home) -> None:
    """Serve the explorer with editing, and a JSON API, from the live release.

    The token for editing is PREREQ_TOKEN, or else one that is made once and kept in the home.
    """
    import os

    from prereq.serve.guide.guide import Guide
    from prereq.serve.server.access import Access, home_token, is_loopback
    from prereq.serve.server.app import create_app, create_server, listen

    guide = Guide(home.root)
    given = os.environ.get("PREREQ_TOKEN")
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        access = Access(given or home_token(home), is_loopback(address))
        app = create_app(guide, access)
        url = f"http://{_name(address)}:{port}/"
        click.echo(f"To edit:  {url}#token={'PREREQ_TOKEN' if given else access.token}")
        click.echo(f"To read:  {url}{'' if access.is_local else f'#token={access.read_token}'}")
        click.echo(f"The API:  {url}docs\nStop it with Ctrl-C.")
        with suppress(KeyboardInterrupt):
            create_server(app).run([listener])


def _name(address: str) -> str:
    import socket

    if address in ("0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{address}]" if ":" in address else address
