from courses.models.assignment import Assignment
from courses.models.course import Course, Enrolment
from courses.models.lesson import Lesson, LessonText
from courses.models.user import Invitation, User

__all__ = ["Assignment", "Course", "Enrolment", "Invitation", "Lesson", "LessonText", "User"]
