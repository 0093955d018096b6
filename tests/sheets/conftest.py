import pytest

from prereq.sheets.sheet import read_sheet


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("sheet") / "sheet.csv"

    def read(content, required=("prerequisite", "dependent"), optional=("label",)):
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheet(file, required, optional)

    return read
