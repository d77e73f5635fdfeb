"""The ways in which a job can fail."""

from typing import Self

from robotslint._core.messages import Message, sentences, verbatim


class Failure(Exception):
    """The job cannot be done. Each message names one cause, for the user."""

    def __init__(self, *messages: Message | str) -> None:
        super().__init__(*map(str, messages))
        self.messages = [verbatim(each) if isinstance(each, str) else each for each in messages]

    def with_context(self, context: Message) -> Self:
        """The same failure, with a sentence before each cause that says what was not done."""
        return type(self)(*(sentences(context, message) for message in self.messages))


class InvalidValue(Failure, ValueError):
    """What the user typed cannot be the URL, name or setting that was asked for."""


class TooLarge(Failure):
    """The input is past a size limit."""


class NotProved(Failure):
    """A proof ran past its budget, so the answer is unknown."""


def cannot_read(name: object, reason: object) -> Failure:
    """`reason` is a sentence of ours, or what the system or a library said."""
    return Failure(Message("{file} cannot be read: {reason}", file=name, reason=reason))


def not_utf8(name: object) -> Failure:
    return Failure(Message("{file} is not UTF-8 text. Save the file as UTF-8.", file=name))
