"""The .png files of `viz save`: a heat map of two dimensions, or a picture in colour of three."""

from __future__ import annotations

import math
from functools import partial
from typing import Callable, Iterator, Mapping

from ..tensors.colour_scales import ChannelScale, HeatScale, Span, usual_span
from ..tensors.matching import matching_positions
from ..tensors.picture import MARKS_LEGEND, Picture
from ..tensors.statistics import Statistics, statistics_of
from ..tensors.tensor import Tensor
from .shell.session import CommandError, Session, UsageError

_CHANNELS = 3


def picture_of(
    session: Session, tensor: Tensor, options: Mapping[str, str]
) -> tuple[Callable[[Callable[[int], None]], Iterator[bytes]], list[str]]:
    """What writes the file, and how to read it."""
    if tensor.element.kind in ("string", "complex") or not tensor.count:
        raise CommandError(f"a picture needs real numbers, and {tensor.title} has none")
    given = _span_in(options["--range"]) if "--range" in options else None
    channels, place = _channels_of(tensor)
    sides = channels[0].shape if channels else _matrix_sides(tensor)
    if "--bgr" in options and not channels:
        raise CommandError(f"--bgr is for a picture in colour, and {tensor.title} makes a heat map")
    with session.progress("Finding the range", 2 * tensor.count) as advance:
        found = statistics_of(tensor, advance)
        span = given or (channels and _customary_span(tensor, found)) or usual_span(tensor, found, advance)
    picture = Picture(*(1, 1, *sides)[-2:])
    scale = ChannelScale(span) if channels else HeatScale(span)
    notes = [picture.legend]
    if channels:
        order = "blue, green and red" if "--bgr" in options else "red, green and blue"
        notes.append(f"The {place} dimension is {order}.")
    notes.append("No value is finite." if found.low is None else scale.legend)
    if found.low is not None:
        notes += _beyond(session, tensor, found, scale.span, hint="" if given else "; --range sets another")
    if found.nan.count or found.inf.count:
        notes.append(f"{found.nan.count} NaN and {found.inf.count} inf. {MARKS_LEGEND}")
    if channels:
        return partial(picture.in_colour, channels[:: -1 if "--bgr" in options else 1], scale.colour), notes
    return partial(picture.heat_map, tensor, scale.colour), notes


def _beyond(session: Session, tensor: Tensor, found: Statistics, span: Span, hint: str) -> list[str]:
    """An outlier is one pixel, so it is located."""
    ends = []
    for end in (each for each in (found.low, found.high) if not span.low <= each <= span.high):
        text = tensor.element.format(end)
        place = next(matching_positions(tensor, text, session.check_interrupt), None)
        ends.append(text if place is None else f"{text} at [{','.join(map(str, tensor.index_of(place)))}]")
    return [f"Values beyond the scale are cut off, and reach {' and '.join(ends)}{hint}."] * bool(ends)


def _span_in(text: str) -> Span:
    try:
        span = Span(*map(float, text.strip("[]").replace(":", ",").split(",")))
    except (ValueError, TypeError):
        span = Span(0, 0)
    if not (span.low < span.high and all(map(math.isfinite, span))):
        raise UsageError(f"--range takes two numbers, the lesser first, as in --range -1,1; {text} is none")
    return span


def _channels_of(tensor: Tensor) -> tuple[list[Tensor], str]:
    """With more than three dimensions, those of size 1 do not count."""
    if len(tensor.shape) > _CHANNELS:
        tensor = tensor.sliced([0 if side == 1 else slice(None) for side in tensor.shape])
    if len(tensor.shape) == _CHANNELS and tensor.shape[-1] == _CHANNELS:
        return [tensor.sliced([slice(None), slice(None), each]) for each in range(_CHANNELS)], "last"
    if len(tensor.shape) == _CHANNELS and tensor.shape[0] == _CHANNELS:
        return [tensor.sliced([each]) for each in range(_CHANNELS)], "first"
    return [], ""


def _matrix_sides(tensor: Tensor) -> tuple[int, ...]:
    sides = tensor.shape if len(tensor.shape) <= 2 else tuple(side for side in tensor.shape if side != 1)
    if len(sides) > 2:
        example = ",".join(["0"] * (len(tensor.shape) - 2) + [":", ":"])
        raise CommandError(
            f"a picture has two dimensions, or three in colour; choose from {tensor.title}, as in --slice {example}"
        )
    return sides


def _customary_span(tensor: Tensor, found: Statistics) -> Span | None:
    """That of bytes or of fractions, in which a dark photograph stays dark."""
    if tensor.element.name == "uint8":
        return Span(0, 255)
    return Span(0, 1) if found.low is not None and found.low >= 0 and found.high <= 1 else None
