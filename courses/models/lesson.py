"""A course's own copy of its lessons."""

from django.db import models
from django.urls import reverse

from courses.models.course import Course


class Lesson(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="lessons")
    slug = models.SlugField()
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("course", "slug", name="lesson_named_once")]

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.course_id, self.slug])


class LessonText(models.Model):
    """A lesson in one language. The body is Markdown."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="texts")
    language = models.CharField(max_length=8)
    title = models.CharField(max_length=200)
    summary = models.TextField()
    body = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("lesson", "language", name="one_text_per_language")]

    def __str__(self) -> str:
        return self.title
