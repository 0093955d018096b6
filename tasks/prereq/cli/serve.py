from contextlib import suppress

import click

from prereq.cli import home_option
from prereq.core.home import Home


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one.")
@click.option("--public", is_flag=True, help="Let anyone read paths with no token. They quote sentences of your books.")
@click.option("--public-lessons", is_flag=True, help="With --public, let anyone open whole books and recordings too.")
@click.option("--approved-only", is_flag=True, help="With --public, show those with no token only approved paths.")
@home_option
def command(host: str, port: int, public: bool, public_lessons: bool, approved_only: bool, home: Home) -> None:
    """Serve the explorer with editing, and a JSON API, from the live release.

    Reading and editing each need a token, which the printed links carry. The one for editing is PREREQ_TOKEN, or else
    one that is made once and kept in the home.
    """
    import os

    from prereq.serve.guide.guide import Guide
    from prereq.serve.server.access import Access, home_token
    from prereq.serve.server.app import create_app, create_server, listen

    if (public_lessons or approved_only) and not public:
        raise click.UsageError(f"{'--public-lessons' if public_lessons else '--approved-only'} needs --public.")
    guide = Guide(home.root)
    given = os.environ.get("PREREQ_TOKEN")
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        access = Access(given or home_token(home), public, public_lessons, approved_only)
        app = create_app(guide, access)
        url = f"http://{_name(address)}:{port}/"
        click.echo(f"To edit:  {url}#token={'PREREQ_TOKEN' if given else access.token}")
        click.echo(f"To read:  {url}#token={access.read_token}")
        click.echo(f"The API:  {url}docs?token={access.read_token}")
        click.echo(f"To read only approved paths:  {url}#token={access.approved_token}")
        if public:
            click.echo(f"For all:  {url} ({'with' if public_lessons else 'without'} the books and recordings)")
        click.echo("Stop it with Ctrl-C.")
        with suppress(KeyboardInterrupt):
            create_server(app).run([listener])


def _name(address: str) -> str:
    import socket

    if address in ("0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{address}]" if ":" in address else address
