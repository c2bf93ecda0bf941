"""Each limit of the commands, tried just past its edge in a process that cannot take much memory."""

import json
import sys
import zipfile

import pypdfium2
import pytest

MEMORY_BYTES = 700 * 1024**2
CAPPED = """
import json, resource
from django.core.management import CommandError, call_command
resource.setrlimit(resource.RLIMIT_DATA, ({memory}, {memory}))
for command in json.load(open({commands!r})):
    try:
        call_command(*command)
    except CommandError as error:
        print(error.returncode, " ".join(str(error).split())[:400])
"""


def census_archive(path, amounts, declared_bytes=None):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("Fin_PID_2023.txt", "")
        archive.writestr("2023FinEstDAT.txt", amounts)
        if declared_bytes:
            archive.filelist[-1].file_size = declared_bytes
    return path


def padded(path, beginning, size):
    """A file that takes no room on disk, whatever its size."""
    with path.open("wb") as file:
        file.write(beginning)
        file.truncate(size)
    return path


def blank_pdf(path, pages):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(pages):
            document.new_page(100, 100).close()
        document.save(path)
    return path


@pytest.mark.once
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory this way")
def test_past_each_limit_comes_a_refusal_that_names_it(new_site, tmp_path):
    endless_table = padded(tmp_path / "endless.csv", b"Year,Spent\n2023," + b"9" * 10**6, 2 * MEMORY_BYTES)
    mapping = 'file = "endless.csv"\nagency = "census-172001000001"\nyear_column = "Year"\n'
    (tmp_path / "endless.toml").write_text(f'{mapping}[[amounts]]\ncolumn = "Spent"\nstage = "disbursed"\n')
    (article := tmp_path / "article.txt").write_text(("The city spent it. " * 20_000)[:300_000] + "!")
    sentence = ("The city spent it. " * 200)[:2000] + "!"
    cases = [
        ("limit of 4 GB", "load", census_archive(tmp_path / "huge.zip", "", 4 * 1024**3 + 1)),
        ("limit of 4,096", "load", census_archive(tmp_path / "endless.zip", b"1" * 50_000_000)),
        ("limit", "load", endless_table.with_suffix(".toml")),
        ("limit", "map", endless_table, "--agency", "census-172001000001"),
        ("1,000", "extract", blank_pdf(tmp_path / "long.pdf", 1001)),
        ("100 MB", "extract", padded(tmp_path / "large.pdf", b"%PDF-1.7\n", 100 * 1024**2 + 1)),
        ("300,000", "check", "--file", article),
        ("2,000", "check", sentence),
        ("2,000", "ask", sentence),
    ]
    (commands := tmp_path / "commands.json").write_text(json.dumps([case[1:] for case in cases], default=str))
    site = new_site(OPENBLAS_NUM_THREADS="1")
    refusals = site.python(CAPPED.format(memory=MEMORY_BYTES, commands=str(commands))).splitlines()
    for (limit, *_), refusal in zip(cases, refusals, strict=True):
        assert refusal.startswith("2 ")
        assert limit in refusal
