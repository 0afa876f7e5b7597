from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0002_worksheet_sets"),
    ]

    operations = [
        migrations.AddField(
            model_name="enrolment",
            name="canvas_id",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="enrolment",
            name="login",
            field=models.CharField(blank=True, max_length=254),
        ),
    ]
