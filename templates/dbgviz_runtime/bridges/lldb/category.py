"""The formatters of this runtime's category. LLDB finds the functions here by their dotted names."""

from __future__ import annotations

import lldb

from .state import CLOSED_TYPE, OPEN_TYPE, is_indirect, shown_type


def recognise(type_: lldb.SBType, _session: object) -> bool:
    return type_.GetName() == OPEN_TYPE or (not is_indirect(type_) and shown_type(type_, False) is not None)


def recognise_closed(type_: lldb.SBType, _session: object) -> bool:
    return bool(type_.GetName() == CLOSED_TYPE)


def recognise_indirect(type_: lldb.SBType, _session: object) -> bool:
    return is_indirect(type_) and shown_type(type_, False) is not None


def summarise(value: lldb.SBValue, _session: object) -> str:
    from .formatters import summary

    if "__signature__" not in vars(summarise):
        _remember_signatures()
    return summary(value)


def _remember_signatures() -> None:
    """LLDB works these out before every call, which slows a long backtrace or list."""
    from inspect import signature

    from .formatters import ChildProvider

    for function in (summarise, provide_children, ChildProvider.num_children):
        vars(function)["__signature__"] = signature(function)


def provide_children(value: lldb.SBValue, _session: object) -> object:
    from .formatters import ChildProvider

    return ChildProvider(value)


def add_formatters(category: lldb.SBTypeCategory) -> None:
    """Adding them again clears LLDB's cached summaries and children."""
    # The matchers take one level of indirection themselves; LLDB would strip any number.
    options = lldb.eTypeOptionCascade | lldb.eTypeOptionSkipPointers | lldb.eTypeOptionSkipReferences
    for function, more in (
        (recognise, 0),
        (recognise_closed, lldb.eTypeOptionHideChildren),
        # A backtrace shows a pointer's summary in place of its value, so the summary has the address.
        (recognise_indirect, lldb.eTypeOptionHideValue),
    ):
        matcher = lldb.SBTypeNameSpecifier(f"{__name__}.{function.__name__}", lldb.eFormatterMatchCallback)
        summary = lldb.SBTypeSummary.CreateWithFunctionName(f"{__name__}.summarise", options | more)
        category.AddTypeSummary(matcher, summary)
        children = lldb.SBTypeSynthetic.CreateWithClassName(f"{__name__}.provide_children", options)
        category.AddTypeSynthetic(matcher, children)
