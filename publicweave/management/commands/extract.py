"""`extract`: reads an audited statement and stores nothing."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ledgers import money
from ledgers.statements import MEASURES, Extraction, Figure, extract
from publicweave.management import base


class Command(base.Command):
    help = "Read the governmental funds figures from an audit (PDF or inline XBRL). Nothing is stored."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the audited financial statements")
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        extraction = extract(options["file"], self.progress)
        if options["json"]:
            self.print_json(_document(extraction))
        else:
            self.stdout.write("\n".join(_summary(extraction)))


def _document(extraction: Extraction) -> dict[str, Any]:
    figures = extraction.figures
    return {
        "fiscal_year_end": extraction.fiscal_year_end,
        "reconciled": extraction.reconciled,
        "figures": {
            measure: _figure(figures[measure]) if measure in figures else None for measure in MEASURES
        },
        "problems": extraction.problems,
        "needs_confirmation": extraction.needs_confirmation,
        "government": next(iter(extraction.names), None),
        "origin": extraction.origin,
        "scale": extraction.scale,
    }


def _figure(figure: Figure) -> dict[str, Any]:
    lines = [
        {"label": x.label, "amount_cents": x.amount_cents, "page": x.page, "quote": x.quote, "box": x.box}
        for x in figure.lines
    ]
    return {"amount_cents": figure.amount_cents, "page": figure.page, "quote": figure.quote, "lines": lines}


def _summary(extraction: Extraction) -> list[str]:
    lines = list(extraction.names[:1])
    if extraction.fiscal_year_end:
        lines.append(f"Fiscal year ended {extraction.fiscal_year_end}")
    for measure, figure in extraction.figures.items():
        name, page = (
            measure.replace("_", " ").capitalize(),
            f"page {figure.page}" if figure.page else "tagged",
        )
        lines.append(f"  {name:<26}{money.exact(figure.amount_cents):>18}  {page}: {figure.quote}")
    if extraction.reconciled:
        lines.append("Reconciled: the lines add to the printed totals.")
    else:
        lines += ["Not reconciled:", *(f"  {problem}" for problem in extraction.problems)]
    if extraction.needs_confirmation and extraction.lines:
        lines.append("This is a scan. A person must confirm each figure against its page.")
    return lines
