"""Output to a stream that lacks some characters, as redirected output on Windows does."""

import os
import subprocess

from support import COMMAND

from dominolab.cli.encoding import ERROR_HANDLER


def test_signs_get_their_ascii_form_and_names_stay_distinct():
    assert "−0.5 ≤ 2 → é 节".encode("cp1252", ERROR_HANDLER) == b"-0.5 <= 2 -> \xe9 \\u8282"


def test_the_command_prints_a_minus_sign_in_windows_1252():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run([*COMMAND, "rules", "−5"], env=environment, capture_output=True)
    assert b"'-5'" in ended.stderr
