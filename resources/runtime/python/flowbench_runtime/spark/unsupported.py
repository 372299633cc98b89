"""Turns Spark's errors for Databricks-only features into NotSupportedLocally. It runs only after a failure."""

import re

from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.sql.tokens import without_comments

_FUNCTIONS = (
    r"ai_\w+|h3_\w+|st_\w+|vector_search|http_request|remote_query|read_(?:kafka|kinesis|pubsub|pulsar|statestore)"
    r"|cloud_files\w*|event_log|(?:try_)?secret|list_secrets|is_(?:account_group_)?member"
    r"|current_(?:metastore|version|recipient)"
)
_SOURCES = (
    "kafka|kinesis|pubsub|pulsar|eventhubs|snowflake|redshift|bigquery|sqldw|sqlserver|postgresql|mysql"
    "|deltaSharing|excel|iceberg"
)
_OBJECTS = (
    "EXTERNAL LOCATION|STORAGE CREDENTIAL|CREDENTIAL|CONNECTION|SHARE|RECIPIENT|PROVIDER|FOREIGN|PROCEDURE|POLICY"
    "|BLOOMFILTER|TEMP(?:ORARY)? TABLE|GROUP|USER|METASTORE"
)
_COMMANDS = "UNDROP|SYNC|CALL|PUT|GET|REMOVE|FSCK|SHOW TABLES DROPPED|BEGIN (?:TRANSACTION|ATOMIC)"
_PIPELINE = r"APPLY CHANGES|AUTO CDC|CREATE FLOW|CREATE (?:\w+ )*LIVE (?:TABLE|VIEW)"
_NOT_IN_SCRIPTS = "COPY INTO|MATERIALIZED VIEW|STREAMING TABLE|GRANT|VOLUME|OPTIMIZE|VACUUM"
_ERRORS = {
    r"`(SHOW CREATE TABLE)` is not supported for Delta": "{}",
    r"(MSCK REPAIR TABLE) is not supported for v2": "{}",
    r"\[DELTA_UNSUPPORTED_DATA_TYPES\].*StringType\(": "a column with a collation",
    r"does not support table constraint": "a CHECK constraint inside CREATE TABLE",
    rf"\[UNRESOLV\w+_(?:ROUTINE|FUNCTION)\].*?`({_FUNCTIONS})`": "the function {}",
    rf"Failed to find (?:the )?data source: ({_SOURCES})\b": "the data source {}",
    r"\[TABLE_OR_VIEW_NOT_FOUND\].*?`information_schema`\.`(\w+)`": "information_schema.{}",
    r"\[INVALID_TEMP_OBJ_REFERENCE\].*?`flowbench_[0-9a-f]{32}`": "read_files in a view or function",
}
_STATEMENTS = {
    r"[\w`]@(?:v\d+|\d{17})\b": "time travel with @",
    r"^INSERT\b.*?\b(REPLACE (?:USING|ON))\b": "this form of INSERT with {}",
    rf"\bSTREAM ?\(?({_FUNCTIONS}) ?\(": "the function {}",
    r"\?::": "the operator ?::",
    r"\bLANGUAGE PYTHON\b": "a SQL function in Python",
    r"\bWITH METRICS\b": "a metric view",
    rf"^(?:{_PIPELINE})\b": "a pipeline's SQL outside a pipeline",
    rf"^((?:CREATE|ALTER|DROP|SHOW|DESC\w*|REFRESH) (?:OR REPLACE )?(?:{_OBJECTS})\w*)": "{}",
    rf"^({_COMMANDS})\b": "{}",
    rf"^(?:\w+ ?: ?)?BEGIN\b.*\b({_NOT_IN_SCRIPTS})\b": "{} inside a SQL script",
}


def raise_for_error(message: str) -> None:
    _raise_if_listed(_ERRORS, message)


def raise_for_statement(refused: str) -> None:
    _raise_if_listed(_STATEMENTS, without_comments(refused))


def _raise_if_listed(features: dict[str, str], text: str) -> None:
    for pattern, feature in features.items():
        if match := re.search(pattern, text, re.IGNORECASE):
            raise NotSupportedLocally(feature.format(*match.groups())) from None
