"""Bytes in every kind of holder, paths that choose several elements, `viz diff` as people read it, and descriptors."""

import json

import pytest

from support.harness.debuggers import ON_CORES, observe
from support.harness.tool import universal_files
from support.obtain.protobuf_releases import CI_VERSIONS, SYSTEM, obtain
from support.oracles.reports import reports_of
from support.subjects.everyday import payloads, payloads_visualizers

LETTER = 'id: 0\ntext: "a text too long to lie inside a string"\n'
HOLDERS = (
    *("text", "&text", "owned", "view", "vector", "of_bytes", "array", "bag.sealed", "bag.loose[0]", "packet.body"),
    *("pointer --size 42", "untyped --size size", "packet.start --size packet.length", "packet.room --size 0x2a"),
)

pytestmark = [
    pytest.mark.xdist_group("payloads"),
    pytest.mark.parametrize("setting", ON_CORES, ids=str),
    pytest.mark.parametrize("source", ["generated", "universal"]),
]


@pytest.fixture
def ask(setting, source):
    def replies(*commands):
        release = obtain(SYSTEM)
        loaded = universal_files() if source == "universal" else payloads_visualizers(release)
        seen = observe(setting, payloads(release), loaded, (), tuple(f"viz {each}" for each in commands))
        return [seen.replies[f"viz {each}"] for each in commands]

    return replies


def assert_errors(ask, expected):
    replies = dict(zip(expected, ask(*expected)))
    assert {
        each: reply for each, reply in replies.items() if not reply.startswith("error") or expected[each] not in reply
    } == {}


def test_every_holder_is_decoded_and_saved(ask, tmp_path):
    assert dict(zip(HOLDERS, ask(*(f"decode {each} post.Letter" for each in HOLDERS)))) == dict.fromkeys(
        HOLDERS, LETTER
    )
    files = [tmp_path / f"{n}{('.binpb', '.dat', '')[n % 3]}" for n in range(len(HOLDERS))]
    said = ask(*(f"save {each} {file}" for each, file in zip(HOLDERS, files)))
    assert [each.split()[:2] for each in said] == [["Saved", "42"]] * len(HOLDERS), said
    assert {file.read_bytes() for file in files} == {reports_of(payloads(obtain(SYSTEM))).content("text")}


def test_bytes_do_not_go_to_a_file_whose_name_promises_another_format(ask, tmp_path):
    extensions = (".txtpb", ".json", ".npy", ".png", ".dot")
    assert_errors(
        ask, {f"save pointer {tmp_path}/a{each} --size 42": f"--size does not apply to {each}" for each in extensions}
    )
    assert list(tmp_path.iterdir()) == []


def test_decoding_by_number_as_json_and_in_part(ask):
    raw, as_json, cut, each = ask(
        "decode text",
        "decode --json text post::Letter",
        "decode text post.Letter --size 9",
        "decode bag.loose[*] post.Letter",
    )
    assert raw == '1: 0\n2: "a text too long to lie inside a string"\n'
    assert json.loads(as_json) == {"id": 0, "text": "a text too long to lie inside a string"}
    assert cut == "id: 0\n# damaged at offset 2 of 9: field 2 runs past the end\n"
    assert each == f"# bag.loose[0]\n{LETTER}# bag.loose[1]\n{cut.replace('of 9', 'of 10')}"


def test_what_cannot_be_decoded_says_why(ask, tmp_path):
    expected = {
        "decode pointer": "add --size N",
        "decode untyped post.Letter": "add --size N",
        "decode packet.start": "add --size N",
        "decode text --size 43": "text has 42 bytes, not 43",
        "decode text --size -1": "--size takes a number",
        "decode 0x10 --size 4": "<unreadable 0x10>",
        "decode bag": "holds no bytes",
        "decode bag.letters[1].id": "holds no bytes",
        "decode numbers": "which no loaded file shows",
        "decode numbers --size 8": "which no loaded file shows",
        "decode text post.Parcel": "no loaded file has the type post.Parcel",
        "decode text --json": "--json needs a TYPE",
        "decode bag.loose[1] post.Letter --json": "damaged at offset 2 of 10",
        f"save text {tmp_path}/text.txtpb": "text is not a message",
        f"save bag {tmp_path}/bag.dat": "must end in one of",
    }
    assert_errors(ask, expected)
    assert list(tmp_path.iterdir()) == []


def test_selections_are_lists_in_json(ask):
    expected = {
        "bag.letters[*].id": [0, 1, 2, 3, 4],
        "bag.letters[1:3].text": ["letter 1", "letter 2"],
        "bag.letters[-2:].id": [3, 4],
        "bag.letters[::-2].id": [4, 2, 0],
        "bag.letters[:two].id": [0, 1],
        "bag.letters[7:]": [],
        "bag.letters[*].reply.id": [None, -1, None, -3, None],
        "bag.letters[*].stamps[1]": [None, None, "21", "31", "41"],
        "bag.letters[:3].stamps[*]": ["10", "20", "21"],
        "bag.letters[0].stamps[*]": [],
        "bag.by_town[*].id": [2, 1],
        "bag.loose[1:]": ["CAASJmEgdGV4dA=="],
        "copies[1:].id": [1, 2],
        "holders[*].id": [None, 0],
        "bag.letters[:1]": [{"id": 0, "text": "letter 0"}],
    }
    replies = ask(*(f"json {each}" for each in expected))
    assert {each: json.loads(reply) if reply[0] == "[" else reply for each, reply in zip(expected, replies)} == expected


def test_selections_name_each_path_in_text(ask):
    assert ask("text bag.by_town[*].text", "text bag.letters[:2].reply", "find bag.letters[3:] letter") == [
        'bag.by_town["Bern"].text = "letter 2"\nbag.by_town["Oslo"].text = "letter 1"\n',
        "# bag.letters[0].reply is not set\n# bag.letters[1].reply\nid: -1\n",
        "bag.letters[3].text\nbag.letters[4].text\n",
    ]
    expected = {
        "text bag.letters[*].txet": "did you mean text?",
        "text bag[*]": "has no elements",
        "text bag.letters.id": "write bag.letters[*].id",
        "text post.Bag@bag.letters[9]": "post.Bag@bag.letters has no child [9]",
        "text bag.letters[*].text[*]": "has no elements",
        "text bag.letters[::0]": "is zero",
        "text bag.letters[:nowhere]": "nowhere is not an integer",
        "diff bag.letters[*] edited": "only one can stand here",
    }
    assert_errors(ask, expected)


def test_a_diff_reads_as_a_list_of_changes(ask):
    text, as_json, of_lists, with_bytes = ask(
        "diff bag edited", "diff bag edited --json", "diff bag.letters edited.letters", "diff holders[1] bag.sealed"
    )
    assert text.splitlines() == [
        'letters[1]: added {text = "new"}',
        'letters[1].text: "letter 1" -> "changed" (letters[2].text on the right)',
        'by_town["Bern"]: removed {id = 2, text = "letter 2", stamps = size=2 = {...}}',
        "3 differences.",
    ]
    assert json.loads(as_json)[:2] == [
        {"path": "letters[1]", "left": None, "right": {"text": "new"}},
        {"path": "letters[1].text", "left": "letter 1", "right": "changed", "right_path": "letters[2].text"},
    ]
    assert of_lists.startswith('[1]: added {text = "new"}\n')
    assert with_bytes == "No differences.\n"


def test_a_file_is_read_as_people_save_it(ask, tmp_path):
    text = "# By hand.\ntext: \"letter \" '1', id: 0x1\nstamps: [10]\nreply < id: -1 >\n"
    as_json = '{"id": "1", "text": "letter 1",\n "stamps": [10], "reply": {"id": -1, "text": null}}\n'
    files = {"plain.txtpb": text, "é x.textproto": "\ufeff" + text.replace("\n", "\r\n"), "b.JSON": "\ufeff" + as_json}
    files |= {
        "field.json": '["10"]',
        "wrong.txtpb": text + "stomps: 1\n",
        "wrong.json": '{"id": 1.5}',
        "cut.pb": "\x12\x05a",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode())
    (tmp_path / "wide.txtpb").write_text(text, "utf-16")
    same = [f'diff bag.letters[1] "{tmp_path / name}"' for name in list(files)[:3]]
    assert ask(*same, f"diff bag.letters[1].stamps {tmp_path}/field.json") == ["No differences.\n"] * 4
    assert ask(f"save text {tmp_path}/sent.dat", f"diff holders[1] {tmp_path}/sent.dat")[1] == "No differences.\n"
    expected = {
        f"diff bag.letters[1] {tmp_path}/wrong.txtpb": "a post.Letter: line 5: post.Letter has no field stomps",
        f"diff bag.letters[1] {tmp_path}/wrong.json": "1.5 is no int32",
        f"diff bag.letters[1] {tmp_path}/cut.pb": "at offset 0, field 2 runs past the end",
        f"diff bag.letters[1] {tmp_path}/wide.txtpb": "it is UTF-16",
        f"diff bag {tmp_path}/none.pb": "No such file",
        f"diff {tmp_path}/plain.txtpb bag": "is a file, which must come last",
        "diff bag bag.letters[0]": "bag is a post.Bag, but bag.letters[0] is a post.Letter",
        "diff bag.json bag.letters": "bag.json is a field of string, but bag.letters is a list of post.Letter",
    }
    assert_errors(ask, expected)


@pytest.mark.also_in_ci(*CI_VERSIONS)
def test_a_descriptor_is_one_line(release, setting, source):
    if source == "universal" and release.number < 8:
        pytest.skip("before protobuf 3.8 a program has no tables")
    expected = {
        "descriptor": "message post.Bag",
        "letters": "repeated post.Letter post.Bag.letters = 3",
        "sealed": "bytes post.Bag.sealed = 1",
        "speed": "post.Speed post.Letter.speed = 5",
        "enumeration": "enum post.Speed",
        "enumerator": "post.FAST = 4",
        "oneof": "oneof post.Bag.content",
        "file": "file payloads.proto",
        "service": "service post.Office",
        "method": "rpc post.Office.Send",
    }
    loaded = universal_files() if source == "universal" else payloads_visualizers(release)
    shown = observe(setting, payloads(release), loaded, tuple(expected)).shown
    assert {name: shown[name].text.partition(" ")[2] for name in expected} == expected
