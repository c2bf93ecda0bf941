"""Fixed-width text files, read by line with a cap on a line's length."""

from collections.abc import Iterator
from typing import IO

from ledgers.errors import BadInput

LONGEST_LINE = 4096
_BLOCK_BYTES = 4 * 1024**2


def line_blocks(handle: IO[bytes], name: str) -> Iterator[tuple[int, list[bytes]]]:
    """The file's lines in blocks, each with the number of its first line. Any line ending will do."""
    first, rest = 1, handle.read(3).removeprefix(b"\xef\xbb\xbf")
    while block := handle.read(_BLOCK_BYTES):
        block = rest + block
        # The last carriage return may be half of a line ending, so it waits for the next block.
        cut = max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1
        lines, rest = block[:cut].splitlines(), block[cut:]
        if len(rest) > LONGEST_LINE or max(map(len, lines), default=0) > LONGEST_LINE:
            row = first + next((n for n, line in enumerate(lines) if len(line) > LONGEST_LINE), len(lines))
            raise BadInput(
                f"a line is longer than the limit of {LONGEST_LINE:,} characters", file=name, row=row
            )
        if lines:
            yield first, lines
            first += len(lines)
    if rest:
        yield first, rest.splitlines()


def decode(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
