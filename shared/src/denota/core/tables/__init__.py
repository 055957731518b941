"""CSV, TSV and Excel tables, read as people save them and written so that no formula runs."""

from denota.core.tables.read import parse_table, read_table
from denota.core.tables.table import Row, Table
from denota.core.tables.write import guard, unguard, write_table

__all__ = ["Row", "Table", "guard", "parse_table", "read_table", "unguard", "write_table"]
