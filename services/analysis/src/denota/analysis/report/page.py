"""The report's files."""

import json
from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from denota.analysis.figures.canvas import Chart
from denota.analysis.report.exhibits import exhibits
from denota.analysis.report.findings import Findings
from denota.analysis.report.methods import study_methods
from denota.analysis.results import METHODS, cell_text, methods_file
from denota.core.tables import table_bytes

REPORT = "report.html"
SHOWN_ROWS = 300


def report_files(findings: Findings) -> dict[str, bytes]:
    """The page, which loads nothing and runs nothing, and the files that go with it."""
    shown, made = exhibits(findings), {"results.json": findings.model_dump_json().encode()}
    for exhibit in shown:
        columns = exhibit.columns
        rows = ([row[column] for column in columns] for row in exhibit.rows)
        made[f"{exhibit.name}.csv"] = table_bytes(columns, rows)
        if exhibit.figure:
            chart = Chart(exhibit.caption, exhibit.figure)
            made |= {f"{exhibit.name}.{format}": chart.render(format) for format in ("svg", "pdf")}
    methods = study_methods(findings)
    made[METHODS] = methods_file("\n\n".join(methods))
    templates = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["base64"] = lambda data: b64encode(data).decode()
    templates.filters["indented"] = lambda value: json.dumps(value, indent=2, ensure_ascii=False)
    template = templates.from_string(files(__package__).joinpath(REPORT).read_text("utf-8"))
    page = template.render(
        findings=findings,
        exhibits=shown,
        files=made,
        methods=methods,
        most=SHOWN_ROWS,
        cell_text=cell_text,
    )
    return made | {REPORT: page.encode()}
