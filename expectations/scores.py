"""What training wrote."""

from great_expectations import ExpectationSuite
from great_expectations import expectations as gxe

scores = ExpectationSuite(
    "scores",
    [
        expectation
        for column in ["score", "overall"]
        for expectation in [
            gxe.ExpectColumnValuesToNotBeNull(column=column, description=f"Every pair has its {column}"),
            gxe.ExpectColumnValuesToBeBetween(
                column=column, min_value=0, max_value=1, description=f"Every {column} is a probability"
            ),
        ]
    ],
)

models = ExpectationSuite(
    "models",
    [
        gxe.UnexpectedRowsExpectation(
            description="Each level has one default model, and it is trained",
            unexpected_rows_query="""
                select collection, level from {batch}
                group by collection, level
                having count(*) filter (where is_default and status = 'trained') <> 1
            """,
        )
    ],
)

SUITES = [scores, models]
