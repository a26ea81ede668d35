"""The web application, with the sweeper running beside it."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icetea_site.settings")
application = get_wsgi_application()

from icetea_site.tasks import sweeper  # noqa: E402 (models need the line above)

sweeper.start()
