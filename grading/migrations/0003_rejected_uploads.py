"""Lets an upload be no attempt, and names a result's failed groups by title instead of place."""

from collections import Counter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

import courses.fields

AT_ONCE = 500


def name_failed_groups(apps: Apps, editor: object) -> None:
    for name in ("Result", "Remark"):
        model = apps.get_model("grading", name)
        of_code = model.objects.filter(attempt__assignment__kind="code").exclude(failed_steps="")
        ids = list(of_code.filter(report__isnull=False).values_list("pk", flat=True))
        for start in range(0, len(ids), AT_ONCE):
            rows = list(model.objects.filter(pk__in=ids[start : start + AT_ONCE]).only("report"))
            for row in rows:
                row.failed_steps = " ".join(failed_groups(row.report["groups"]))
            model.objects.bulk_update(rows, ["failed_steps"])


def failed_groups(groups: list[dict[str, Any]]) -> list[str]:
    seen: Counter[str] = Counter()
    failed = []
    for group in groups:
        title = next(iter(group["title"]["values"].values()), group["title"]["id"])
        seen[name := "_".join(title.split())] += 1
        if group["earned"] < group["possible"]:
            failed.append(f"{name}#{seen[name]}")
    return failed


class Migration(migrations.Migration):
    dependencies = [("grading", "0002_typed_answers")]

    operations = [
        migrations.AlterField("Attempt", "number", models.PositiveIntegerField(null=True)),
        migrations.AddField("Attempt", "is_free", models.BooleanField(default=False)),
        migrations.AddField("Submission", "rejection", courses.fields.JSONTextField(null=True)),
        migrations.RunPython(name_failed_groups, migrations.RunPython.noop),
    ]
