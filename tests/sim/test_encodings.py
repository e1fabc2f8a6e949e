"""Text in files of any usual encoding, and output to a stream that lacks some characters."""

import os
import subprocess
from pathlib import Path

import pytest
from support import COMMAND

from dominolab import InputError
from dominolab.cli.encoding import ERROR_HANDLER
from dominolab.sim.inputs.textfiles import read_text, read_toml

UNICODE_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN_TEXTS = ["", "1,2,3\xa0", "4–4–5\n", "a×2\n", "É: 1-1\nÅ: 1-2", "x = “a”"]
OTHER_TEXTS = ["ties ≤ 5%", 'market_prices = "−1, 0"', "🁣 🂓 🁒\n", "Аня: 6-6", "甲: 6-6\n"]


def saved(content):
    Path("file").write_bytes(content)
    return Path("file")


@pytest.mark.parametrize("text", WESTERN_TEXTS + OTHER_TEXTS)
def test_a_very_short_file_is_read_in_every_encoding(text):
    encodings = [*UNICODE_ENCODINGS, "cp1252"] if text in WESTERN_TEXTS else UNICODE_ENCODINGS
    read = {encoding: read_text(saved(text.encode(encoding))) for encoding in encodings}
    assert read == dict.fromkeys(encodings, text)


@pytest.mark.parametrize("content", [b"\0" * 8, b"a=\x81\x8d", b"a=1\x81b", b"GIF89a\x01\0\0\0\x80"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(InputError, match="not a text file"):
        read_text(saved(content))


def test_a_code_fence_is_passed_over_and_lines_keep_their_numbers():
    assert read_text(saved(b"```toml\r\na = 1\r\n```\r\n")) == "\na = 1\n\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('["line 9"]\n["line 9"]', "line 2: line_9 is given twice"),
        ("[goals]\na = 1\n[goals]  # again", "line 3: goals is given twice"),
        ('a = {"line 9" = 1, "line 9" = 2}', "line 1: a key is given twice"),
    ],
)
def test_a_key_that_looks_like_a_line_number_does_not_mislead_the_toml_reader(text, cause):
    with pytest.raises(InputError, match=cause):
        read_toml(saved(text.encode()))


def test_signs_get_their_ascii_form_and_names_stay_distinct():
    assert "−0.5 ≤ 2 → é 节".encode("cp1252", ERROR_HANDLER) == b"-0.5 <= 2 -> \xe9 \\u8282"


def test_the_command_prints_a_minus_sign_in_windows_1252():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run([*COMMAND, "rules", "−5"], env=environment, capture_output=True)
    assert b"'-5'" in ended.stderr
