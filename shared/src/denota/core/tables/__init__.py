"""CSV, TSV and Excel tables, read as people save them and written so that no formula runs."""

from denota.core.tables.choices import Choices
from denota.core.tables.lists import read_words
from denota.core.tables.read import NoRowsError, is_table, parse_table, read_table
from denota.core.tables.table import Row, Table
from denota.core.tables.write import table_bytes

__all__ = [
    "Choices",
    "NoRowsError",
    "Row",
    "Table",
    "is_table",
    "parse_table",
    "read_table",
    "read_words",
    "table_bytes",
]
