"""How a test says that this machine lacks something."""


class UnavailableError(Exception):
    """A download or a tool cannot be had on this machine.

    No test catches it. tests/conftest.py makes it a skip, or a failure under --fail-unavailable.
    """
