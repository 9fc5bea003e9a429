"""A game as plain data: a map, the lengths of its frames, and calls. The `repr` of an argument is its source."""

from dataclasses import dataclass, field


class Foul(Exception):  # noqa: N818
    """A rule was broken. `kind` is the same for all fouls of one sort, and `details` names who and where."""

    def __init__(self, rule, kind, details=""):
        super().__init__(rule, kind, details)
        self.rule, self.kind, self.details, self.frame = rule, kind, details, None

    def __str__(self):
        return f"Rule {self.rule}, frame {self.frame}: {self.kind}. {self.details}"


class Name(str):
    """The variable that holds an agent, an obstacle or another thing of the game."""

    def __repr__(self):
        return str(self)


WORLD = Name("world")


@dataclass(frozen=True)
class Moving:
    """A point or a rectangle that moves by `step` in each frame after the frame `since`."""

    start: tuple
    step: tuple
    since: int

    def at(self, frame):
        (x, y, *size), (run, rise) = self.start, self.step
        return (x + run * (frame - self.since), y + rise * (frame - self.since), *size)

    def __repr__(self):
        pairs = zip(self.start, self.step, strict=False)
        corner = [f"{start} + {step} * (frame - {self.since})" for start, step in pairs]
        return f"({', '.join([*corner, *map(repr, self.start[2:])])})"


@dataclass(frozen=True)
class Call:
    """`result = subject.method(*args, **options)`, made before the update of each of its `frames`.

    A `method` that ends in "=" sets that attribute. With no `subject`, it is a function of `stage`. A call that
    `answers` an agent and a kind of event is made only once, after the first such event in its frames.
    """

    frames: range
    subject: Name | None
    method: str
    args: tuple = ()
    options: dict = field(default_factory=dict)
    result: Name | None = None
    answers: tuple | None = None

    @property
    def source(self):
        target = f"{self.subject}.{self.method}" if self.subject else self.method
        if target.endswith("="):
            return f"{target[:-1]} = {self.args[0]!r}"
        listed = [*map(repr, self.args), *(f"{name}={value!r}" for name, value in self.options.items())]
        return f"{f'{self.result} = ' if self.result else ''}{target}({', '.join(listed)})"

    @property
    def names(self):
        """Of all the things that it needs or makes."""
        values = [self.subject, self.result, *(self.answers or ())]
        for value in self.args:
            values += value if isinstance(value, list) else [value]
        return {value for value in values if isinstance(value, Name)}

    def args_at(self, frame):
        return [each.at(frame) if isinstance(each, Moving) else each for each in self.args]


@dataclass(frozen=True)
class Game:
    """The seconds in `frame_times` are used in turn, again and again.

    With `other_methods`, it is played again with each as the method of every agent, and must give the same events.
    """

    seed: int
    map: object
    frame_times: tuple
    calls: tuple
    other_methods: tuple = ()
