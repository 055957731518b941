"""The columns by which a table names a file and a region of it.

Extraction and analysis read the same manifests, and must arrive at the same keys.
"""

from denota.core.tables.table import Row, Table

Box = tuple[int, int, int, int]
"""A crop in pixels of the upright image: x, y, width, height."""

PATH = ("path", "file", "filename")
_BOXES = (("x", "y", "width", "height"), ("x", "y", "w", "h"), ("left", "top", "right", "bottom"))


def box_columns(table: Table) -> tuple[str, ...]:
    """The four columns that give a crop, or none."""
    return next((names for names in _BOXES if all(name in table for name in names)), ())


def read_box(row: Row) -> Box | None:
    columns = box_columns(row.table)
    if not any(row[column] for column in columns):
        return None
    x, y, third, fourth = (round(row.number(column, often_whole=True)) for column in columns)
    return (x, y, third - x, fourth - y) if columns[0] == "left" else (x, y, third, fourth)


def region_key(path: str, box: tuple[int, ...] | None) -> str:
    """`PATH#x,y,width,height`, or the path alone for a whole file."""
    return f"{path}#{','.join(map(str, box))}" if box else path
