import csv
from io import StringIO

from grading.cohorts.engine.letters import LETTERS
from grading.cohorts.patterns.catalogue import PATTERNS
from ledgers.sample.files import write_sample


def test_the_same_year_gives_the_same_files(tmp_path):
    written = []
    for name in ("once", "again"):
        (folder := tmp_path / name).mkdir()
        write_sample(folder, 2025)
        written.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert written[0] == written[1]


def test_it_shows_every_letter_and_pattern_and_nothing_real(new_site, sample_site):
    site = new_site(like=sample_site)
    grades, findings = (
        list(csv.DictReader(StringIO(site.run("export", what).stdout))) for what in ("grades", "findings")
    )
    assert {row["letter"] for row in grades} == {*LETTERS, ""}
    assert {row["provisional"] for row in grades} == {"true", "false"}
    assert len({row["refusal"][:20] for row in grades if row["refusal"]}) >= 5
    assert {row["pattern"] for row in findings} == {pattern.key for pattern in PATTERNS}
    assert {row["state"] for row in grades} == {"ZZ"}
