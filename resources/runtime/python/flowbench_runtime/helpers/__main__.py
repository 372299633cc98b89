"""Usage: MODULE REQUEST_FILE ANSWER_FILE. Calls the module's `answer` for each entry of the request's JSON list."""

import importlib
import json
import sys
from pathlib import Path

name, request, answer = sys.argv[1:]
module = importlib.import_module(f"{__package__}.{name}")
Path(answer).write_text(json.dumps([module.answer(**entry) for entry in json.loads(Path(request).read_bytes())]))
