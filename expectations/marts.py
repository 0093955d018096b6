"""The tables that are about to be published."""

from great_expectations import ExpectationSuite
from great_expectations import expectations as gxe

items = ExpectationSuite(
    "items",
    [
        gxe.UnexpectedRowsExpectation(
            description="There are as many items as concepts and resources",
            unexpected_rows_query="""
                select collection, level, sum(published) as items, sum(listed) as expected
                from (
                    select collection, level, 1 as published, 0 as listed from {batch}
                    union all select collection, 'concept', 0, 1 from concepts
                    union all select collection, 'resource', 0, 1 from resources
                )
                group by collection, level
                having sum(published) <> sum(listed)
            """,
        )
    ],
)

edges = ExpectationSuite(
    "edges",
    [
        gxe.ExpectColumnValuesToBeBetween(
            column="score", min_value=0, max_value=1, description="An edge's score is a probability"
        ),
        gxe.ExpectCompoundColumnsToBeUnique(
            column_list=["collection", "level", "prerequisite", "dependent"], description="No edge is listed twice"
        ),
        # If every edge leads to a greater depth, no walk can come back to where it began.
        gxe.UnexpectedRowsExpectation(
            description="There is no cycle: every edge leads from an item to a deeper one",
            unexpected_rows_query="""
                select edge.collection, edge.level, edge.prerequisite, edge.dependent
                from (select * from {batch}) as edge
                left join items as a
                    on (edge.collection, edge.level, edge.prerequisite) = (a.collection, a.level, a.item)
                left join items as b
                    on (edge.collection, edge.level, edge.dependent) = (b.collection, b.level, b.item)
                where (a.depth < b.depth) is not true
            """,
        ),
        gxe.UnexpectedRowsExpectation(
            description="No edge is denied by a given label",
            unexpected_rows_query="""
                select * from {batch}
                semi join (from labels where origin = 'given' and label = 0)
                    using (collection, level, prerequisite, dependent)
            """,
        ),
    ],
)

SUITES = [items, edges]
