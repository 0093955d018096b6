import pytest

from prereq import lake
from prereq.errors import UserError
from prereq.graph.limit import refuse_huge_closure


def test_a_very_long_chain_needs_a_depth(tmp_path):
    chain = [
        {"level": "resource", "prerequisite": f"v{n}", "dependent": f"v{n + 1}", "label": 1} for n in range(15_000)
    ]
    lake.write(tmp_path, "given_labels", "x", chain)
    refuse_huge_closure(tmp_path, 50)
    with pytest.raises(UserError, match=r"Set labels\.depth"):
        refuse_huge_closure(tmp_path, None)
