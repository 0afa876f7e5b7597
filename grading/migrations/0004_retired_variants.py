from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0002_worksheet_sets"),
        ("grading", "0003_rejected_uploads"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="variant",
            name="only_practice_repeats",
        ),
        migrations.AddField(
            model_name="variant",
            name="is_retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="variant",
            constraint=models.UniqueConstraint(
                models.F("enrolment"),
                models.F("assignment"),
                models.F("purpose"),
                condition=models.Q(
                    models.Q(("purpose", "practice"), _negated=True), ("is_retired", False)
                ),
                name="only_practice_repeats",
            ),
        ),
    ]
