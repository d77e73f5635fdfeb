"""The ways in which a job can fail."""


class Failure(Exception):
    """The job cannot be done. Each argument is a message that names a cause, for the user."""


class TooLarge(Failure):
    """The input is past a size limit."""


class NotProved(Failure):
    """A proof ran past its budget, so the answer is unknown."""
