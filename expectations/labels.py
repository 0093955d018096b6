"""The labels and splits that training reads."""

from great_expectations import ExpectationSuite
from great_expectations import expectations as gxe

labels = ExpectationSuite(
    "labels",
    [
        gxe.ExpectColumnValuesToBeInSet(
            column="split", value_set=["train", "validation", "test"], description="Every label is in a known split"
        ),
        gxe.ExpectCompoundColumnsToBeUnique(
            column_list=["collection", "level", "prerequisite", "dependent"], description="A pair has one label"
        ),
        gxe.UnexpectedRowsExpectation(
            description="No label pairs an item with itself",
            unexpected_rows_query="select * from {batch} where prerequisite = dependent",
        ),
        gxe.UnexpectedRowsExpectation(
            description="A pair and its reverse share a split and a fold",
            unexpected_rows_query="""
                select
                    collection, level, least(prerequisite, dependent) as one, greatest(prerequisite, dependent) as other
                from {batch}
                group by collection, level, one, other
                having min(split) <> max(split) or min(fold) <> max(fold)
            """,
        ),
        gxe.UnexpectedRowsExpectation(
            description="Implied labels are 1 and sampled labels are 0",
            unexpected_rows_query="select * from {batch} where (origin, label) in (('implied', 0), ('sampled', 1))",
        ),
    ],
)

SUITES = [labels]
