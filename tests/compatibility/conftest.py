"""Lets the comparisons explain their failures, as assertions in tests do."""

import pytest

pytest.register_assert_rewrite("compatibility.promise")
