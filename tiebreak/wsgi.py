import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tiebreak.settings")

application = get_wsgi_application()

# Loaded before the server forks, so that its workers share the views and no first visitor waits.
import_module("tiebreak.urls")
