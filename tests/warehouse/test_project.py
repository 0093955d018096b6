"""The dbt project as a whole, on an empty collection."""

import duckdb

from prereq.core import lake
from prereq.core.home import Home
from prereq.core.settings.root import Settings
from prereq.ingest.clickstream.extract import extract
from prereq.publish.warehouse import dbt, schema


def test_unit_tests_pass_and_marts_are_as_declared(tmp_path):
    for table in lake.TABLES:
        lake.write(tmp_path, table, "empty", [])
    extract(Home(tmp_path), "empty", tmp_path, [], Settings().clickstream, tmp_path)
    declared = duckdb.connect()
    schema.create_clickstream_view(declared, {})
    schema.create_tables(declared)
    with dbt.build([tmp_path], list(schema.marts()), Settings(), tmp_path, command="build") as built:
        for mart in schema.marts():
            assert set(built.table(mart).columns) == set(declared.table(mart).columns), mart
