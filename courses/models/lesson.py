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


class Writing(models.Model):
    """A lesson in one language. The body is Markdown."""

    language = models.CharField(max_length=8)
    title = models.CharField(max_length=200)
    summary = models.TextField()
    body = models.TextField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class LessonText(Writing):
    """What students read."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="texts")

    class Meta:
        constraints = [models.UniqueConstraint("lesson", "language", name="one_text_per_language")]


class LessonDraft(Writing):
    """What a teacher has written and not yet published. Publishing turns it into the text."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="drafts")

    class Meta:
        constraints = [models.UniqueConstraint("lesson", "language", name="one_draft_per_language")]


class LessonImage(models.Model):
    """Shown by `![description](name)`. It is kept here because the servers share no disk."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="images")
    name = models.CharField(max_length=100)
    content = models.BinaryField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("lesson", "name", name="image_named_once")]

    def __str__(self) -> str:
        return self.name
