"""A collection, as read from its sheets, books and recordings."""

from great_expectations import ExpectationSuite
from great_expectations import expectations as gxe

concepts = ExpectationSuite(
    "concepts",
    [
        gxe.ExpectColumnValuesToNotBeNull(column="concept", description="Every concept has a name"),
        gxe.ExpectCompoundColumnsToBeUnique(
            column_list=["collection", "concept"], description="No concept is listed twice"
        ),
    ],
)

resources = ExpectationSuite(
    "resources",
    [
        gxe.ExpectColumnValuesToNotBeNull(column="resource", description="Every resource has a name"),
        gxe.ExpectCompoundColumnsToBeUnique(
            column_list=["collection", "resource"], description="No resource is listed twice"
        ),
    ],
)

given_labels = ExpectationSuite(
    "given_labels",
    [
        gxe.ExpectColumnValuesToBeInSet(column="label", value_set=[0, 1], description="A label is 0 or 1"),
        gxe.UnexpectedRowsExpectation(
            description="Labels name listed items",
            unexpected_rows_query="""
                select collection, level, unnest([prerequisite, dependent]) as item from {batch}
                except (
                    select collection, 'concept', concept from concepts
                    union all select collection, 'resource', resource from resources
                )
            """,
        ),
    ],
)

transcripts = ExpectationSuite(
    "transcripts",
    [
        gxe.ExpectColumnValuesToBeBetween(
            column="start", min_value=0, description="No segment starts before its recording"
        ),
        gxe.ExpectColumnPairValuesAToBeGreaterThanB(
            column_A="end",
            column_B="start",
            or_equal=True,
            ignore_row_if="either_value_is_missing",
            description="A segment does not end before it starts",
        ),
    ],
)

SUITES = [concepts, resources, given_labels, transcripts]
