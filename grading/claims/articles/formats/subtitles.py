"""SubRip, WebVTT and SBV subtitles, joined into running speech."""

import html
import io
import re
from collections.abc import Iterator

_TIME = r"(?:\d{1,2}:)?\d{1,2}:\d\d[.,]\d{1,3}"
_TIMING = re.compile(rf"^ *{_TIME}(?: *--> *|,){_TIME}", re.M)
_STYLING = re.compile(r"<[^<>]{0,200}>|\{\\[^{}]{0,200}\}|\[[A-Za-z ]{1,30}\]|♪")
_NEW_SPEAKER = re.compile(r">>+ *|- +")


def is_subtitles(text: str) -> bool:
    return text.startswith("WEBVTT") or bool(_TIMING.search(text[:500].replace("\r", "\n")))


def subtitle_pieces(text: str) -> Iterator[str]:
    previous = ""
    for line in _spoken_lines(text):
        words = html.unescape(_STYLING.sub("", line)).strip()
        # Rolling captions show each line twice.
        if words and words != previous:
            turn = _NEW_SPEAKER.match(words)
            yield "\n\n" + words[turn.end() :] if turn else " " + words
            previous = words


def _spoken_lines(text: str) -> Iterator[str]:
    in_cue = False
    held = ""
    for line in io.StringIO(text, newline=None):
        if _TIMING.match(line):
            # A bare number just above a timing counts the cue, even where the blank line was lost.
            yield "" if held.strip().isdigit() else held
            in_cue, held = True, ""
        else:
            yield held
            in_cue &= line != "\n" or not held
            held = line if in_cue else ""
    yield held
