"""Names what only Databricks has, where Spark has refused it. Nothing here runs for a statement that works."""

import re

from flowbench_runtime import sql_text
from flowbench_runtime.errors import NotSupportedLocally

_FUNCTIONS = (
    r"ai_\w+|h3_\w+|st_\w+|vector_search|http_request|remote_query|read_(?:kafka|kinesis|pubsub|pulsar|statestore)"
    r"|cloud_files\w*|event_log|(?:try_)?secret|list_secrets|is_(?:account_group_)?member|current_(?:metastore|version|recipient)"
)
_SOURCES = "kafka|kinesis|pubsub|pulsar|eventhubs|snowflake|redshift|bigquery|sqldw|sqlserver|postgresql|mysql|deltaSharing|excel"
_ERRORS = {
    rf"\[UNRESOLV\w+\].*?`({_FUNCTIONS})`": "the function {}",
    rf"Failed to find (?:the )?data source: ({_SOURCES})\b": "the data source {}",
    r"\[TABLE_OR_VIEW_NOT_FOUND\].*?`information_schema`\.`(\w+)`": "information_schema.{}",
    r"\[INVALID_TEMP_OBJ_REFERENCE\].*?`flowbench_[0-9a-f]{32}`": "read_files in a view or function",
}
_STATEMENTS = {
    r"\bLANGUAGE PYTHON\b": "a SQL function in Python",
    r"\bWITH METRICS\b": "a metric view",
    r"^(?:APPLY CHANGES|AUTO CDC|CREATE FLOW|CREATE (?:OR REFRESH )?(?:\w+ )*LIVE (?:TABLE|VIEW))\b": "a pipeline's SQL outside a pipeline",
    r"^(?:CREATE|ALTER|DROP|SHOW|DESC\w*|REFRESH) (?:OR REPLACE )?(EXTERNAL LOCATION|STORAGE CREDENTIAL|CREDENTIAL|CONNECTION"
    r"|SHARE|RECIPIENT|PROVIDER|FOREIGN|PROCEDURE|POLICY|BLOOMFILTER|TEMP\w* TABLE|GROUP|USER|METASTORE)": "a statement on a {}",
    r"^(UNDROP|SYNC|CALL|PUT|GET|REMOVE|MSCK REPAIR PRIVILEGES|SHOW TABLES DROPPED|BEGIN (?:TRANSACTION|ATOMIC))\b": "{}",
    r"^(?:\w+ ?: ?)?BEGIN\b.*\b(COPY INTO|MATERIALIZED VIEW|STREAMING TABLE|GRANT|VOLUME|OPTIMIZE|VACUUM)\b": "{} inside a SQL script",
}


def raise_for_error(message: str) -> None:
    _raise_if_listed(_ERRORS, message)


def raise_for_statement(refused: str) -> None:
    _raise_if_listed(_STATEMENTS, sql_text.without_comments(refused))


def _raise_if_listed(features: dict[str, str], text: str) -> None:
    for pattern, feature in features.items():
        if match := re.search(pattern, text, re.IGNORECASE):
            raise NotSupportedLocally(feature.format(*match.groups())) from None
