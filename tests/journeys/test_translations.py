"""Each catalog has every text that the window can show."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from flowbench_cli import ROOT

CATALOGS = sorted(file.name for file in (ROOT / "translations").glob("*.ts"))
# What the program fills in, and what a user has to type as it stands.
FIXED = re.compile(r"%L?[1-9]|\[\*]|--[a-z][a-z-]+|\{\{\S*?}}|\$\{.*?}|\*\.[\w.]*\w")


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    folder = shutil.copytree(ROOT / "translations", tmp_path_factory.mktemp("catalogs"), dirs_exist_ok=True)
    result = subprocess.run([ROOT / "installer/update-translations", folder], capture_output=True, text=True)
    # It warns of a text that it files under a class which will not look for it there.
    assert (result.returncode, result.stderr) == (0, "")
    return folder


def messages_of(file):
    """Each source with its translations, of which a plural has several."""
    return [
        (
            message.findtext("source"),
            [form.text or "" for form in message.findall("*/numerusform") or message.findall("translation")],
        )
        for message in ElementTree.parse(file).iter("message")
    ]


@pytest.mark.parametrize("name", CATALOGS)
def test_no_text_is_untranslated_or_left_over(updated, name):
    messages = messages_of(updated / name)

    assert [source for source, forms in messages if not all(forms)] == []
    assert 'type="unfinished"' not in (updated / name).read_text()
    assert sorted(messages) == sorted(messages_of(ROOT / "translations" / name))


@pytest.mark.parametrize("name", CATALOGS)
def test_translations_keep_placeholders_and_mnemonics(name):
    def shape(text):
        return sorted(set(FIXED.findall(text))), len(re.findall(r"&\w", text))

    assert [
        form
        for source, forms in messages_of(ROOT / "translations" / name)
        for form in forms
        if shape(form) != shape(source)
    ] == []


def test_no_german_sentence_is_still_english():
    messages = messages_of(ROOT / "translations/flowbench_de.ts")

    assert len(messages) > 1000
    assert [
        source
        for source, forms in messages
        if source in forms and re.search(r"\b(the|is|not|of|to|this|no)\b", source, re.I)
    ] == []
