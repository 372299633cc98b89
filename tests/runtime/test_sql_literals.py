import datetime
import decimal

import pytest
from flowbench_runtime.sql.literals import bind
from flowbench_runtime.sql.tokens import split_statements


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("select 1;\n\n-- note; more\nselect 2;\n-- end", [("select 1", 0), ("select 2", 3)]),
        ("select ';', \";\", `;` /* ; /* ; */ ; */ + 1", [("select ';', \";\", `;` /* ; /* ; */ ; */ + 1", 0)]),
        (r"select 'it\'s;', r'\'; select 2", [(r"select 'it\'s;', r'\'", 0), ("select 2", 0)]),
        (
            "BEGIN IF a THEN select CASE WHEN b THEN 1 END; END IF; END;\r\nselect 2",
            [("BEGIN IF a THEN select CASE WHEN b THEN 1 END; END IF; END", 0), ("select 2", 1)],
        ),
        ("-- note\rselect 1", [("select 1", 0)]),
        (" ;; -- nothing", []),
    ],
)
def test_statements(text, statements):
    assert [(found.text, found.line) for found in split_statements(text)] == statements


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("select :a, ':a', `:a` -- :a", "select  'x', ':a', `:a` -- :a"),
        ("select raw:a, n::a, :other", "select raw:a, n::a, :other"),
        ("select cast(s as struct<b :a>) where n =:a", "select cast(s as struct<b :a>) where n = 'x'"),
        ("select 1 -:n", "select 1 - -2"),
    ],
)
def test_only_markers_are_bound(text, bound):
    assert bind(text, {"a": "x", "n": -2}) == bound


def test_positional_markers():
    values = [None, True, decimal.Decimal("1.50"), datetime.date(2026, 1, 2)]

    assert bind("'?',?,?,?,?", values) == "'?', NULL, TRUE, 1.50BD, DATE '2026-01-02'"
