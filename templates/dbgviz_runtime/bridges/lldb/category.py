"""The formatters of this runtime's category. LLDB finds the functions here by their dotted names."""

from __future__ import annotations

import lldb

from .state import PROXY_TYPE, shown_type


def recognise(type_: lldb.SBType, _session: object) -> bool:
    return type_.GetName() == PROXY_TYPE or shown_type(type_) is not None


def summarise(value: lldb.SBValue, _session: object) -> str:
    from .formatters import summary

    return summary(value)


def provide_children(value: lldb.SBValue, _session: object) -> object:
    from .formatters import ChildProvider

    return ChildProvider(value)


def add_formatters(category: lldb.SBTypeCategory) -> None:
    """Adding them again clears LLDB's cached summaries and children."""
    matcher = lldb.SBTypeNameSpecifier(f"{__name__}.recognise", lldb.eFormatterMatchCallback)
    # `recognise` takes one level of indirection itself; LLDB would strip any number.
    options = lldb.eTypeOptionCascade | lldb.eTypeOptionSkipPointers | lldb.eTypeOptionSkipReferences
    category.AddTypeSummary(matcher, lldb.SBTypeSummary.CreateWithFunctionName(f"{__name__}.summarise", options))
    category.AddTypeSynthetic(
        matcher, lldb.SBTypeSynthetic.CreateWithClassName(f"{__name__}.provide_children", options)
    )
