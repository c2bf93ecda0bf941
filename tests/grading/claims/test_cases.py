"""Model-labelled sentences, each with its accepted grades and whether it is true."""

import json
from datetime import date
from pathlib import Path

import pytest

from grading.claims.checker import Checker
from ledgers.intake.loading import load

CASES = Path(__file__).with_name("cases")
LEAST_ACCEPTED = 0.95


def cases_in(pattern):
    lines = (line for path in sorted(CASES.glob(pattern)) for line in path.read_text("utf-8").splitlines())
    return [json.loads(line) for line in lines]


def assert_graded_well(cases, grades):
    wrong = [(case, grade) for case, grade in zip(cases, grades, strict=True) if grade not in case["grades"]]
    assert [case["text"] for case, grade in wrong if case["true"] and grade == "misleading"] == []
    assert 1 - len(wrong) / len(cases) >= LEAST_ACCEPTED, [(case["text"], grade) for case, grade in wrong]


@pytest.mark.parametrize("pattern", ["given.jsonl", "real_*.jsonl"])
def test_sentences_about_real_ledgers(real_site, pattern):
    cases = cases_in(pattern)
    printed = real_site.run("check", "--batch", "-", stdin="\n".join(map(json.dumps, cases))).stdout
    assert_graded_well(cases, [json.loads(line)["grade"] for line in printed.splitlines()])


@pytest.mark.django_db
def test_sentences_about_made_up_ledgers():
    load([CASES / "ledgers"])
    cases, checker = cases_in("made_up_*.jsonl"), Checker()
    days = [case.get("date") and date.fromisoformat(case["date"]) for case in cases]
    checks = (
        checker.check(it["text"], agency=it.get("agency"), date=day)
        for it, day in zip(cases, days, strict=True)
    )
    assert_graded_well(cases, [check.grade for check in checks])
