"""A stand-in for a program on Microsoft's library: the default flavour, with that library's members renamed."""

import re

from support.harness.caching import once, scratch_directory

# The members of libstdc++ that hold the same thing. Its pointer leads to a short string too.
COUNTERPARTS = {
    r"\._Mypair\._Myval2\._Myres\s+&lt;\s+16": "._M_string_length &lt; 0",
    r"\._Mypair\._Myval2\._Bx\._Buf": "._M_local_buf",
    r"\._Mypair\._Myval2\._Bx\._Ptr": "._M_dataplus._M_p",
    r"\._Mypair\._Myval2\._Mysize": "._M_string_length",
    r"\._Mypair\._Myval2\._Myfirst": "._M_impl._M_start",
    r"\._Mypair\._Myval2\._Mylast": "._M_impl._M_finish",
    r"\._Has_value": "._M_payload._M_engaged",
    r"\._Value\b": "._M_payload._M_payload._M_value",
    r"std::basic_string&lt;": "std::__cxx11::basic_string&lt;",
}


@once
def for_libstdcxx(file, *, on_linux):
    text = file.read_text()
    for theirs, ours in {**COUNTERPARTS, **({r"long\s+long": "long"} if on_linux else {})}.items():
        text = re.sub(theirs, ours, text)
    copy = scratch_directory() / file.name
    copy.write_text(text)
    return copy
