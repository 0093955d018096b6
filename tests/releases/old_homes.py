"""Homes that earlier releases made."""

import tarfile
from pathlib import Path

from click.testing import CliRunner

from prereq.cli import main
from prereq.core.cache import file_digest


def unpack(format, root):
    with tarfile.open(Path(__file__).with_name(f"format_{format}.tar.xz")) as archive:
        archive.extractall(root, filter="data")
    return root


def command(home, *arguments, status=0):
    result = CliRunner().invoke(main, [*map(str, arguments), "--home", str(home)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def stored(home):
    return {file: file_digest(file) for file in home.glob("releases/00000[12]-*/**/*") if file.is_file()}
