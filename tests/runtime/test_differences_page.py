import re

from flowbench_cli import ROOT


def test_each_claim_of_support_names_a_test():
    page = (ROOT / "docs" / "differences.md").read_text()
    claims = [line for line in page.splitlines() if line.startswith("| ") and not line.startswith("| Works")]
    tests = {
        name for file in ROOT.glob("tests/journeys/*.py") for name in re.findall(r"def test_(\w+)", file.read_text())
    }

    assert claims
    assert {claim.split("|")[-2].strip(" `") for claim in claims} - tests == set()
