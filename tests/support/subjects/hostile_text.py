"""Text that would end a literal, a comment or an element, or drive a terminal, wherever it is not escaped."""

import json

CODE = "'''+int(str())+''' ]]> --> <b>&amp; {n} \\N é"
HOSTILE = CODE + ' """\0\x1b[2J\x9b\r\uffff\\'


def toml_string(text):
    return json.dumps(text)


def toml_summary(text, expressions=""):
    return toml_string(expressions + text.replace("{", "{{").replace("}", "}}"))


def assert_harmless_in_a_terminal(text):
    assert [line for line in text.split("\n") if not line.isprintable()] == []
