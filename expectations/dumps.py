"""A month of the clickstream, as loaded. The parameter `rows` is the number of rows that the loader counted."""

from great_expectations import ExpectationSuite
from great_expectations import expectations as gxe

clicks = ExpectationSuite(
    "clicks",
    [
        gxe.ExpectTableRowCountToEqual(value={"$PARAMETER": "rows"}, description="Every row that was read is stored"),
        gxe.ExpectColumnMinToBeBetween(column="n", min_value=1, description="Every count is positive"),
        *(
            gxe.ExpectColumnValuesToNotBeNull(column=column, description=f"Every row has its {column}")
            for column in ["prev", "curr", "n"]
        ),
    ],
)

SUITES = [clicks]
