"""Style sheets as text, for documents that must carry their own."""

import base64
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString

_FONT = re.compile(r'url\("\.\./(fonts/[\w.-]+)"\)')


def _content(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


@cache
def inline_styles(*names: str) -> SafeString:
    def embedded(font: re.Match[str]) -> str:
        return f'url("data:font/woff2;base64,{base64.b64encode(_content(font[1])).decode()}")'

    return SafeString(_FONT.sub(embedded, "".join(_content(name).decode() for name in names)))
