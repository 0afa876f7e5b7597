from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[("worker", "Worker"), ("sweep", "Sweep")], max_length=10
                    ),
                ),
                ("seen_at", models.DateTimeField()),
                ("sandbox_fault", models.TextField(blank=True)),
            ],
        ),
    ]
