"""The `extract` command. These tests have no database, so touching one would fail them."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.ledgers.statements.reports import print_audit


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    return print_audit(tmp_path_factory.mktemp("extract") / "audit.pdf")


def test_json(audit, capsys):
    call_command("extract", audit, "--json")
    document = json.loads(capsys.readouterr().out)
    assert (document["fiscal_year_end"], document["reconciled"]) == ("2024-06-30", True)
    revenue = document["figures"]["total_revenue"]
    assert (revenue["amount_cents"], revenue["page"], revenue["quote"]) == (6_032_030_00, 2, "6,032,030")
    assert document["figures"]["debt_service"] is None


def test_plain_words(audit, capsys):
    call_command("extract", audit)
    printed = capsys.readouterr().out
    assert "$6,032,030  page 2" in printed
    assert "Reconciled" in printed


def test_bad_input(tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7")
    with pytest.raises(CommandError, match=r"cut\.pdf: The PDF is damaged") as refusal:
        call_command("extract", tmp_path / "cut.pdf")
    assert refusal.value.returncode == 2
