"""Marks the stored cases of teachers' tasks for a worker to solve again, with types."""

from django.apps.registry import Apps
from django.db import migrations, models


def mark_flattened_cases(apps: Apps, editor: object) -> None:
    sets = apps.get_model("grading", "HiddenCases").objects
    for pk in list(sets.values_list("pk", flat=True)):
        if sets.get(pk=pk).cases.get("edition"):
            sets.filter(pk=pk).update(is_flattened=True)
    # These hold cases too, but no student has met them, so another check may draw them anew.
    drafts = apps.get_model("grading", "TaskDraft").objects
    drafts.filter(state="passed").update(state="unchecked")


class Migration(migrations.Migration):
    dependencies = [("grading", "0001_initial")]

    operations = [
        migrations.AddField("HiddenCases", "is_flattened", models.BooleanField(default=False)),
        migrations.RunPython(mark_flattened_cases, migrations.RunPython.noop),
    ]
