"""A correction writes a lesson, which the next job of that kind for that visitor is given."""

from iib.loop.mechanism import Mechanism
from iib.loop.policy import LessonBounds


class Lessons(Mechanism[LessonBounds]):
    def reset(self) -> None:
        self.written: dict[tuple[str, str], list[str]] = {}

    def write(self, visitor: str, kind: str, lesson: str) -> None:
        lessons = self.written.setdefault((visitor, kind), [])
        lessons.append(lesson)
        del lessons[: max(0, len(lessons) - self.bounds.kept)]

    def recall(self, visitor: str, kind: str) -> list[str]:
        return list(self.written.get((visitor, kind), ()))
