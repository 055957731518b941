"""Logs on standard error, as text or as one JSON object a line."""

import json
import logging
from datetime import UTC, datetime

from denota.core.settings import Settings

_FIELDS = ("job", "step", "method", "path", "status", "seconds")


class _Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        trace = {"exception": self.formatException(record.exc_info)} if record.exc_info else {}
        level, message = record.levelname.lower(), record.getMessage()
        if self._as_json:
            entry = {"time": time, "level": level, "logger": record.name, "message": message}
            return json.dumps(entry | fields | trace)
        pairs = "".join(f" {name}={json.dumps(value)}" for name, value in fields.items())
        return "\n".join([f"{time} {level} {message}{pairs}", *trace.values()])


def start_logging(settings: Settings) -> None:
    """For long-running processes: Denota's own events, and other libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings.log_format == "json"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("denota").setLevel(logging.INFO)
    logging.captureWarnings(True)
