"""The natvis file keeps to the portable rules, in every flavour, and lacks nothing of ONNX Runtime's."""

import re
from dataclasses import replace

import pytest

from natvis.lint import problems
from natvis.reading import entries, expressions, parse, rewrite_objects, text_of
from natvis.subjects import GRAPHS, RING, schemas
from support.obtain.protobuf_releases import SYSTEM, obtain

pytestmark = pytest.mark.xdist_group("natvis-text")

# The rule, what is replaced, and by what.
MUTATIONS = [
    ("call", ">current_size_<", ">size()<"),
    ("assignment", "_impl_._oneof_case_[0] == 1", "(_impl_._oneof_case_[0] = 1) != 0"),
    ("assignment", "<Exec>viz_i++", "<Exec>current_size_++"),
    ("condition not a comparison", '&amp; 1u) != 0"', '&amp; 1u)"'),
    ("condition not a comparison", '"(_impl_._has_bits_.has_bits_[0] &amp; 1u) != 0"', '"bits_ &amp; 1u != 0"'),
    ("extra not optional", '<CustomListItems Optional="true"', "<CustomListItems"),
    ("long line", ">current_size_<", f">current_size_{' + 0' * 250}<"),
    ("last summary not neutral", "<DisplayString>onnx.ModelProto<", "<DisplayString>model without a graph<"),
    ("negative beside unsigned", "&amp; ~(", "&amp; -8 &amp; ~("),
    ("number without a point", "1.0e308", "1e308"),
    ("type that WinDbg lacks", ">current_size_<", ">(unsigned)current_size_<"),
    ("cast that WinDbg respells", ">current_size_<", ">sizeof(Box&lt;long long>)<"),
    ("doubled angle bracket", "$T2 &gt;", "$T2&gt;"),
    ("cast that WinDbg respells", ">current_size_<", ">((Box&lt;long long>*)this)->size_<"),
    ("argument in a collection's condition", '<ArrayItems Condition="0 ', '<ArrayItems Condition="sizeof($T1) '),
    ("expanded item beside a collection", "<ArrayItems ", "<ExpandedItem>*this</ExpandedItem><ArrayItems "),
    ("key in brackets", 'Name="{map_.flat[viz_i].first}"', 'Name="[{map_.flat[viz_i].first}]"'),
    ("enumerator", "_oneof_case_[0] == 1", "_oneof_case_[0] == kTensorType"),
    ("enumerator", "_oneof_case_[0] == 1", "_oneof_case_[0] == onnx::TypeProto::Tensor"),
    ("priority", "<Type ", '<Type Priority="Low" '),
    ("priority", "<Type ", '<Type Priority="MediumLow" '),
    ("intrinsic or view", "<Expand>", '<Intrinsic Name="size" Expression="1"/><Expand>'),
    ("intrinsic or view", "<Item ", '<Item IncludeView="simple" '),
    ("pointer not parenthesised", "(($T1*)arena_or_elements_)<", "($T1*)arena_or_elements_<"),
    ("unbalanced braces", "size={current_size_}", "size={current_size_"),
    ("unbalanced brackets", ">current_size_<", ">(current_size_<"),
    ("no default summary", "<DisplayString>", '<DisplayString Condition="1 == 2">'),
    ("unreachable summary", "<DisplayString>", "<DisplayString>first</DisplayString><DisplayString>"),
    ("duplicate entry", '"onnx::NodeProto"', '"onnx::GraphProto"'),
    ("long", "((long long*)", "((long*)"),
    ("long", "RepeatedField&lt;*>", "RepeatedField&lt;unsigned long>"),
    ("another library's name", "_Mypair._Myval2._Mysize", "_M_string_length"),
    ("byte offset", ">current_size_<", ">*(int*)((char*)this + 8)<"),
]

# The values of ONNX Runtime's onnx_protobuf.natvis. `theirs=ours` where the names differ. Its `has_` items are
# `has_x=x` here: the item is listed only when the field is set. What it has in a summary alone is an item too.
INCUMBENT = {
    "StringStringEntryProto": "key value",
    "TensorAnnotation": "tensor_name quant_parameter_tensor_names",
    "ValueInfoProto": "name type has_type=type",
    "OperatorSetIdProto": "domain version",
    "AttributeProto": "name type i ints f floats s strings t tensors g graphs tp type_protos sparse_tensor "
    "sparse_tensors ref_attr_name doc=doc_string has_tensor=t has_graph=g has_type_proto=tp "
    "has_sparse_tensor=sparse_tensor",
    "NodeProto": "name domain op_type input output attribute",
    "FunctionProto": "input output node attribute attribute_proto doc=doc_string opset_import domain",
    "GraphProto": "name value_info input output node initializer sparse_initializer doc=doc_string",
    "ModelProto": "opset_import metadata_props producer_version ir_version model_version doc=doc_string graph",
    "TensorShapeProto_Dimension": "dim_value dim_param",
    "TensorShapeProto": "dims=dim",
    # Its `type` names the member of the oneof that is set, which is the only one listed here.
    "TypeProto": "has_tensor_type=tensor_type has_sequence_type=sequence_type has_map_type=map_type "
    "has_sparse_tensor_type=sparse_tensor_type has_optional_type=optional_type denotation",
    "TypeProto_Tensor": "elem_type shape has_shape=shape",
    "TypeProto_Sequence": "elem_type has_element_type=elem_type",
    "TypeProto_Map": "key_type value_type has_value_type=value_type",
    "TypeProto_SparseTensor": "elem_type shape has_shape=shape",
    "TypeProto_Optional": "elem_type has_element_type=elem_type",
    "TensorProto_Segment": "begin end",
    "TensorProto": "name data_type size=[size] shape=dims float_data bool_data=int32_data int8_data=int32_data "
    "uint8_data=int32_data int32_data uint32_data=uint64_data int64_data uint64_data double_data string_data "
    "raw_data data_location external_data has_raw_data=raw_data has_data_location=data_location has_segment=segment",
    "SparseTensorProto": "dense_shape=dims values indices has_values=values has_indices=indices",
}
FIRST_RELEASE_WITHOUT_ARENA = 34  # A repeated field then holds an offset to its message, not an arena.

# The members of each library that hold the same thing.
COUNTERPARTS = {
    "._Mypair._Myval2._Mysize": "_M_string_length",
    "._Mypair._Myval2._Bx._Ptr": "_M_dataplus._M_p",
    "._Mypair._Myval2._Myfirst": "_M_impl._M_start",
    "._Mypair._Myval2._Mylast": "_M_impl._M_finish",
}


@pytest.mark.parametrize("library", ["msvc", "libstdc++"])
def test_onnx_and_the_sink_keep_the_rules(release, library):
    assert problems(text_of(schemas(release).generated(library)), library) == []


@pytest.mark.parametrize("library", ["msvc", "libstdc++", "libc++"])
def test_the_ring_keeps_the_rules(library):
    assert problems(text_of(RING.generated(library)), library) == []


def test_views_over_standard_containers_keep_the_rules():
    assert problems(text_of(GRAPHS.generated("msvc")), "msvc") == []


def row_names(entry):
    return {row.get("Name") for row in entry.findall("Expand/*[@Name]")}


def summaries(entry):
    return entry.findall("DisplayString")


def test_the_libcxx_flavour_keeps_the_rules_and_says_what_it_lacks():
    subject = schemas(obtain(SYSTEM))
    assert problems(text_of(subject.generated("libc++")), "libc++") == []
    full, partial = entries(subject.generated("libstdc++")), entries(subject.generated("libc++"))
    for name in (name for name in full if "<" not in name):
        if row_names(partial[name]) != row_names(full[name]) or len(summaries(partial[name])) != len(
            summaries(full[name])
        ):
            assert "in libc++" in "".join(partial[name].itertext()), name


@pytest.mark.parametrize(("rule", "old", "new"), MUTATIONS, ids=[rule for rule, _, _ in MUTATIONS])
def test_a_mutation_breaks_its_rule(rule, old, new):
    # Only the entries that matter are linted, to keep this quick.
    pieces = re.findall(
        r"<Type .*?</Type>(?:\s*<!-- the same.*?</Type>)?",
        text_of(schemas(obtain(SYSTEM)).generated("msvc")),
        re.DOTALL,
    )
    mutant = next(piece for piece in pieces if old in piece).replace(old, new, 1)
    rival = "".join(piece for piece in pieces if piece.startswith(f"<Type Name={new}>"))
    assert {found for found, _, _ in problems(f"<AutoVisualizer>{mutant}{rival}</AutoVisualizer>", "msvc")} == {rule}


def without_library(code):
    """An expression or a type's name, with Microsoft's spellings and those of libstdc++ made alike."""
    code = code.replace("long long", "long").replace("__cxx11::", "")
    code = rewrite_objects(code, r"\._Mypair\b", lambda owner, member: f"\1{owner}\2{member}")
    # Microsoft's string chooses between its inline buffer and its pointer.
    pair = r"(\x01[^\x02]*\x02)\._Mypair\._Myval2"
    code = re.sub(
        rf"\({pair}\._Myres < 16 \? &\1\._Mypair\._Myval2\._Bx\._Buf\[0\] : (\1[\w.]+)\)", lambda match: match[2], code
    )
    code = re.sub(r"\x01\(\*([^\x02]*)\)\x02", r"(\1)", code).replace("\1", "").replace("\2", "")
    for theirs, ours in COUNTERPARTS.items():
        code = code.replace(theirs, f".{ours}").replace(f"->{ours}", f".{ours}")
    # Going through a pointer is written `(*p).member` for one and `p->member` for the other.
    return rewrite_objects(code, r"\._M_(?=string|data|impl)", lambda owner, member: owner.strip("()") + member)


def rows_of_messages(out):
    return {
        name: {(row.get("Name"), without_library(row.get("Condition", ""))) for row in entry.findall("Expand/*[@Name]")}
        for name, entry in entries(out).items()
        if "<" not in name and "::internal::" not in name and not name.endswith("::TensorProto")
    }


def test_the_flavours_show_the_same_fields_on_the_same_conditions(release):
    msvc, gnu = (rows_of_messages(schemas(release).generated(library)) for library in ("msvc", "libstdc++"))
    assert msvc.keys() == gnu.keys()
    for name in msvc:
        assert msvc[name] == gnu[name], name


def test_a_map_has_a_fallback_that_names_no_class_of_its_own(release):
    found = parse(text_of(schemas(release).generated("msvc")))
    fallbacks = [entry for entry in found if entry.get("Priority") == "Low"]
    assert {entry.get("Name") for entry in fallbacks} == {
        entry.get("Name") for entry in found if entry.get("Name").startswith("google::protobuf::Map<")
    }
    assert fallbacks
    assert not [code for entry in fallbacks for each in entry.iter() for _, code in expressions(each) if "Map<" in code]


def test_the_msvc_flavour_does_not_depend_on_the_layout_of_the_parsed_library():
    """The older string of libstdc++ has 8 bytes instead of 32, so an offset or a size that leaked would change."""
    subject = schemas(obtain(SYSTEM))
    other = replace(subject, flags=(*subject.flags, "-D_GLIBCXX_USE_CXX11_ABI=0"))
    assert text_of(other.generated("msvc")).splitlines() == text_of(subject.generated("msvc")).splitlines()


def test_every_onnx_value_of_the_incumbent_has_a_counterpart(release):
    found = entries(schemas(release).generated("msvc"))
    for message, values in INCUMBENT.items():
        entry = found[f"onnx::{message}"]
        assert entry.find("DisplayString") is not None, message
        items = {item.get("Name"): item for item in entry.findall("Expand/*[@Name]")}
        for value in values.split():
            ours = value.rpartition("=")[2]
            assert ours in items, (message, value)
            assert not value.startswith("has_") or items[ours].get("Condition"), (message, value)


def test_every_protobuf_value_of_the_incumbent_has_a_counterpart(release):
    found = entries(schemas(release).generated("msvc"))

    def named(prefix):
        return [entry for name, entry in found.items() if name.startswith(f"google::protobuf::{prefix}")]

    details = {"[size]", "[capacity]", *(["[arena]"] if release.number < FIRST_RELEASE_WITHOUT_ARENA else [])}
    for template in ("RepeatedField<", "RepeatedPtrField<"):
        assert named(template)
        for entry in named(template):
            assert {item.get("Name") for item in entry.findall("Expand/Item")} == details, entry.get("Name")
    # A release has one of these two classes.
    assert bool(named("internal::TaggedPtr<")) == (release.number < 20)
    assert bool(named("internal::TaggedStringPtr")) == (release.number >= 20)


def test_a_comment_heads_each_entry():
    text = text_of(schemas(obtain(SYSTEM)).generated("msvc"))
    assert len(re.findall(r"-->\n  <Type ", text)) == len(parse(text))
    assert '<!-- message onnx.TypeProto.Tensor -->\n  <Type Name="onnx::TypeProto_Tensor">' in text
    assert "<!-- your view at ring.toml:1 -->" in text_of(RING.generated("msvc"))
