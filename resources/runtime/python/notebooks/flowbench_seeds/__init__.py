"""Turns a scenario's files and rows into tables. It is sent along with its notebook, so it stands alone."""


class SeedError(Exception):
    """The file cannot be read as the table that its author meant."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)
