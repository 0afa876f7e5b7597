from importlib import import_module

from django.apps import AppConfig


class GradingConfig(AppConfig):
    name = "grading"

    def ready(self) -> None:
        import_module("grading.stale")  # It listens for changes to a course's terms.
        import_module("grading.queue")  # It listens for mail being queued.
        import_module("grading.variants")  # It listens for an exercise being reopened.
        import_module("grading.merging")  # It listens for two students becoming one.
        import_module("grading.finals.editing")  # It listens for a course being copied.
        import_module("grading.folders")  # It listens for a course being exported or imported.
