import pytest

from prereq.core import lake
from prereq.core.errors import UserError
from prereq.learn.graph.limit import refuse_huge_closure

CHAIN = [{"level": "resource", "prerequisite": f"v{n}", "dependent": f"v{n + 1}", "label": 1} for n in range(15_000)]
REVERSED = [row | {"prerequisite": row["dependent"], "dependent": row["prerequisite"]} for row in CHAIN]


@pytest.fixture
def check(tmp_path):
    def check(labels, reviews, reach=None):
        lake.write(tmp_path, "given_labels", "x", labels)
        lake.write(tmp_path, "reviews", "x", reviews)
        refuse_huge_closure(tmp_path, reach)

    return check


@pytest.mark.parametrize(
    ("labels", "reviews"),
    [(CHAIN, []), ([], CHAIN), (CHAIN[::2], CHAIN[1::2]), (CHAIN + REVERSED, CHAIN)],
    ids=["labels", "reviews", "in turns", "reviews settle the direction"],
)
def test_a_very_long_chain_needs_a_depth(check, labels, reviews):
    check(labels, reviews, reach=50)
    with pytest.raises(UserError, match=r"Set labels\.depth"):
        check(labels, reviews)


def test_reviews_that_break_the_chain_lift_the_refusal(check):
    with pytest.raises(UserError):
        check(CHAIN, [])
    check(CHAIN, [row | {"label": 0} for row in CHAIN[::100]])
