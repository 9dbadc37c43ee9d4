"""The identity of a student, which the gradebook, the downloads and the exams all share."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Student:
    """A student, or a group that hands in as one. Two are equal if their `system` and `id` are.

    The id is the one that the system gave them: Canvas's user id, Moodle's participant number,
    Blackboard's username. It stays the same when a name is corrected or spelt another way.

    >>> Student("11", "One, Student", "Canvas") == Student("11", "onestudent", "Canvas")
    True

    Someone who has no id from a system, such as the sender of an e-mailed file, has the text
    under which they were first recorded. That text is never compared loosely.

    >>> Student.called("Ann Lee") == Student.called("Ann-Lee")
    False
    """

    id: str
    name: str = field(compare=False)
    system: str | None = None  # the LMS that gave the id, if one did
    aliases: tuple[str, ...] = field(default=(), compare=False)  # logins, numbers and addresses

    @classmethod
    def called(cls, name: str, system: str | None = None) -> "Student":
        """Return the student of whom nothing is known but this name."""
        return cls(name, name, system)

    @property
    def has_id(self) -> bool:
        """Whether they are known by more than their name."""
        return self.id != self.name
