"""How a table names a file and a region of it, so that extraction and analysis agree on keys."""

from denota.core.tables.table import Row, Table

Box = tuple[int, int, int, int]
"""A crop in pixels of the upright image: x, y, width, height."""

PATH = ("path", "file", "filename")
_CORNERS = ("left top right bottom", "xmin ymin xmax ymax", "x1 y1 x2 y2", "x0 y0 x1 y1")
_BOXES = ("x y width height", "x y w h", *_CORNERS, "left top width height")


def box_columns(table: Table) -> list[str]:
    """The four columns that give a crop, or none."""
    return next((box.split() for box in _BOXES if all(n in table for n in box.split())), [])


def read_box(row: Row) -> Box | None:
    columns = box_columns(row.table)
    if not any(row[column] for column in columns):
        return None
    x, y, third, fourth = (round(row.number(column, often_whole=True)) for column in columns)
    if max(x, y, third, fourth) <= 1 and max(map(row.number, columns)) > 0:
        raise row.error("the crop box is in fractions of the image. Give it in pixels")
    return (x, y, third - x, fourth - y) if " ".join(columns) in _CORNERS else (x, y, third, fourth)


def region_key(path: str, box: tuple[int, ...] | None) -> str:
    """`PATH#x,y,width,height`, or the path alone for a whole file."""
    return f"{path}#{','.join(map(str, box))}" if box else path
