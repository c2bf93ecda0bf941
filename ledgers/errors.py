"""The error that every reader raises for input that a person can mend."""


class BadInput(Exception):
    """Input that cannot be used. The message is shown as it is, so it names the cause in plain words."""

    def __init__(self, cause: str, *, file: str = "", row: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.row = row

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, f"line {self.row}" if self.row else "") if part)
        return f"{place}: {self.cause}" if place else self.cause
