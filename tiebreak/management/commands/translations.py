from django.core.management.base import BaseCommand

from content.catalogues import compile_catalogues
from tiebreak.extraction import TRANSLATED, save, templates, updated


class Command(BaseCommand):
    help = "Add new texts to the .po files, drop those that are gone, and compile the rest."

    def handle(self, *args: object, **options: object) -> None:
        for name, template in templates().items():
            for language in TRANSLATED:
                save(name, updated(name, template, language))
        compile_catalogues()
