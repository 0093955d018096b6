"""Who decides, on items named by letters. A pair such as "ab" says that b needs a."""

from datetime import date

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.corrections.items import Item, Items
from prereq.corrections.needs import BOTH_WAYS, CYCLE, DENIED, NOT_APPROVED
from prereq.corrections.rule import Corrector, Draft, item_actions, unheeded
from prereq.corrections.statements import Statement, oldest_first

LETTERS = "abcdefgxyz"


class Decided:
    """A teacher's row is such as "confirm a b Ann 2", with the day last. An approval lists its letters, or "-"."""

    def __init__(self, draft=(), ones=(), zeros=(), rows=(), model=None):
        concepts, own = Items("c", "concept"), {}
        for letter in LETTERS:
            concepts.add(Item({"level": "concept", "id": letter, "names": [letter]}, {}, letter, is_present=True))
        for (before, after), score in (draft if isinstance(draft, dict) else dict.fromkeys(draft, 0.9)).items():
            own.setdefault(after, {})[before] = score
        statements = [Statement("confirm", *pair, "labels.csv", 0, "concept") for pair in ones]
        statements += [Statement("deny", *pair, "labels.csv", 0, "concept") for pair in zeros]
        statements += [self._statement(number, *row.split()) for number, row in enumerate(rows)]
        corrector = Corrector(concepts, Items("c", "resource"), Draft(own, model or {}), item_actions(statements))
        corrected = corrector.correct(statements)
        decision = corrector.decide(corrected)
        self.needs, self.edges = ({a + b for b in each for a in each[b]} for each in (decision.needs, decision.edges))
        self.dropped = {a + b: reason for (a, b), (_, reason) in decision.dropped.items()}
        self.answers = {a + b: answer.is_yes for (a, b), answer in corrected.settled.answers.items()}
        self.disputes = {"".join(dispute.pair): dispute.verdict for dispute in corrected.settled.disputes}
        self.problems = [(row["kind"], row["row_number"]) for row in corrected.problems + unheeded(corrected, decision)]

    @staticmethod
    def _statement(number, action, first, second="-", reviewer=None, day=None):
        signed = {"reviewer": reviewer, "date": day and date(2027, 1, int(day)), "is_review": True}
        return Statement(action, first, ";".join(second.strip("-")), "reviews/a.csv", number, "concept", **signed)


def test_each_authority_replaces_the_one_below_and_is_never_padded():
    assert Decided(["az", "bz"], model={"z": ["c"]}).needs == {"cz"}
    assert Decided(["az"], model={"z": []}).needs == set()
    assert Decided(ones=["dz"], zeros=["cz"], model={"z": ["b", "c"]}).needs == {"bz", "dz"}
    assert Decided(ones=["az", "yx"], zeros=["bz"], rows=["deny a z", "confirm b z", "confirm x y"]).needs == {
        "bz",
        "xy",
    }
    approved = Decided(["az"], ["bz"], ["ez"], ["confirm c z", "deny d z", "approve z de"], {"z": ["f"]})
    assert (approved.needs, approved.dropped) == ({"dz", "ez"}, {"bz": NOT_APPROVED})


def test_needs_keeps_what_a_chain_implies_except_a_yes_that_other_yeses_imply():
    listed = Decided(["ab"], rows=["approve c ab"])
    assert (listed.needs, listed.edges) == ({"ab", "ac", "bc"}, {"ab", "bc"})
    assert Decided(["ab", "bc"], ["ac"]).needs == {"ab", "bc", "ac"}
    assert Decided([], ["ab", "bc", "ac"]).needs == {"ab", "bc"}


def test_an_assumed_item_keeps_its_list_and_loses_its_edges():
    decided = Decided(["ab", "bc", "ac", "db"], rows=["assume b"])
    assert (decided.needs, decided.edges) == ({"ab", "bc", "ac", "db"}, {"ac"})


def test_each_dropped_edge_has_its_reason():
    decided = Decided({"ab": 0.9, "bc": 0.9, "cd": 0.9, "ce": 0.9}, ["ab", "bc", "ca", "xy", "yx"], ["ad"])
    assert decided.edges == {"ab", "bc", "ce"}
    assert decided.dropped == {"ca": CYCLE, "xy": BOTH_WAYS, "yx": BOTH_WAYS, "cd": DENIED}


def test_a_no_cuts_where_least_is_lost_and_never_an_approved_link():
    chain = {"ab": 0.7, "bc": 0.6, "cd": 0.5}
    assert Decided(chain, rows=["deny a d"]).needs == {"bc", "cd"}
    assert Decided(chain, rows=["deny a d", "approve b a", "approve d c"]).needs == {"ab", "cd"}
    overridden = Decided(rows=["deny a c", "approve b a", "approve c b"])
    assert (overridden.needs, overridden.problems) == ({"ab", "bc"}, [("denied_chain", 0)])


def test_an_approval_that_closes_a_cycle_of_teachers_edges_is_refused_and_any_other_prevails():
    refused = Decided(rows=["approve a x", "confirm a b", "approve c b", "approve a cy"])
    assert (refused.needs, refused.problems) == ({"xa", "ab", "bc"}, [("cycle", 3)])
    assert Decided(["ab"], ["xa"], rows=["approve a b", "approve x a"]).needs == {"ba", "ax"}
    assert Decided(rows=["approve b a", "confirm b a"]).problems == [("cycle", 1)]


@pytest.mark.parametrize(
    ("rows", "answer", "disputes"),
    [
        (["confirm a b Ann 1", "confirm a b Bo 1", "deny a b Cy 2"], True, {"ab": True}),
        (["confirm a b Ann 1", "deny a b Bo 2"], False, {"ab": False}),
        (["confirm a b Ann 1", "deny a b Bo 1"], None, {"ab": None}),
        (["confirm a b Ann 1", "confirm a b Ann 2", "deny a b ann 3"], False, {}),
        (["confirm a b Ann 1", "deny a b Ann"], False, {"ab": False}),
        (["confirm a b Ann 1", "confirm a b Bo 1", "approve b - Cy 1"], None, {}),
        (["approve b a Ann 1", "deny a b Bo 1"], True, {"ab": True}),
        (["approve b a Ann 1", "deny a b Bo 2"], False, {"ab": False}),
        (["approve b a Ann 1", "deny a b Ann 1"], False, {}),
        (["approve b - Ann 1", "confirm a b Bo 1"], None, {"ab": None}),
        (["approve b - Ann 1", "confirm a b Bo 1", "confirm a b Cy 1"], True, {"ab": True}),
    ],
)
def test_the_majority_then_the_later_date_decides_and_an_approval_is_one_vote(rows, answer, disputes):
    decided = Decided(rows=rows)
    assert (decided.answers.get("ab"), "ab" in decided.needs, decided.disputes) == (answer, bool(answer), disputes)


def test_labels_that_contradict_each_other_settle_nothing():
    decided = Decided(ones=["aa", "ab", "bc", "bc", "cd"], zeros=["ab"], rows=["deny c d"])
    assert (decided.answers, decided.disputes) == ({"bc": True, "cd": False}, {"cd": False})


def test_a_merge_joins_the_drafts_and_leaves_an_approved_list_alone():
    assert Decided(["ax", "by", "xz", "xy"], rows=["merge x y"]).needs == {"ay", "by", "yz"}
    assert Decided(rows=["approve y b", "approve x a", "merge x y"]).needs == {"by"}
    assert Decided(["by"], rows=["approve x a", "merge x y"]).needs == {"ay"}


PAIRS = st.lists(st.permutations("abcdefg").map(lambda names: "".join(names[:2])), unique=True, max_size=14)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(PAIRS, PAIRS, PAIRS, st.sets(st.sampled_from("bcdefg"), max_size=3))
def test_the_graph_is_reduced_and_respects_the_labels_and_the_approval(ones, guesses, zeros, listed):
    zeros = [pair for pair in zeros if pair not in ones]
    decided = Decided(guesses, ones, zeros, [f"approve a {''.join(sorted(listed))}-"])
    graph = nx.DiGraph(map(tuple, decided.edges))
    assert set(nx.transitive_reduction(nx.DiGraph(map(tuple, decided.needs))).edges) == set(graph.edges)
    assert {before for before, after in decided.needs if after == "a"} == listed
    reach = nx.transitive_closure(graph)
    yeses = [pair for pair, is_yes in decided.answers.items() if is_yes]
    assert all(reach.has_edge(*pair) or pair in decided.dropped for pair in yeses)
    sure = nx.transitive_closure(nx.DiGraph(tuple(pair) for pair in yeses if pair in decided.needs))
    assert all(sure.has_edge(*pair) for pair in zeros if reach.has_edge(*pair))


def test_an_edit_follows_a_published_row_that_is_dated_in_the_future():
    sheet = Statement("approve", "a", "b", "reviews/a.csv", 2, date=date(2062, 1, 1), arrival=1)
    edit = Statement("approve", "a", "c", "reviews/edits/1.csv", 2, date=date(2027, 1, 1), arrival=2)
    assert oldest_first([edit, sheet]) == [sheet, edit]
