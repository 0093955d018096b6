import pytest

from prereq.core import lake
from prereq.core.errors import UserError
from prereq.publish.warehouse.closure_limit import refuse_huge_closure

CHAIN = [{"level": "resource", "prerequisite": f"v{n}", "dependent": f"v{n + 1}", "label": 1} for n in range(15_000)]


@pytest.fixture
def check(tmp_path):
    def check(labels, reach=None):
        lake.write(tmp_path, "settled_labels", "x", labels)
        refuse_huge_closure(tmp_path, reach)

    return check


def test_a_very_long_chain_needs_a_depth(check):
    check(CHAIN, reach=50)
    with pytest.raises(UserError, match=r"Set labels\.depth"):
        check(CHAIN)


def test_noes_that_break_the_chain_lift_the_refusal(check):
    check([row | {"label": int(place % 100 > 0)} for place, row in enumerate(CHAIN)])
