"""How a test says that this machine lacks something."""


class UnavailableError(Exception):
    """A download or a tool cannot be had on this machine."""
