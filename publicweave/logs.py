"""Log lines that carry no secret and none of a reporter's words."""

import logging
import re
import traceback
from types import TracebackType
from typing import Any

_CREDENTIALS = re.compile(r"(?<=://)[^/@\s]+@")
_QUERY = re.compile(r"(?<=[\w/])\?\S+")
# Private results, invitations and sign-in links are addressed by a long random part.
_TOKEN = re.compile(r"(?<=/)(?!census-)(?=[\w:-]*[A-Z\d])[\w:-]{20,}(?=[/\s.]|$)")


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def formatMessage(self, record: logging.LogRecord) -> str:
        line = _CREDENTIALS.sub("…@", super().formatMessage(record))
        return _TOKEN.sub("…", _QUERY.sub("?…", line))

    def formatException(self, ei: tuple[Any, BaseException | None, TracebackType | None]) -> str:
        """Where it failed and the error's type. The error's message may quote what was typed."""
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + getattr(kind, "__name__", "")
