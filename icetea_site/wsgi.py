"""The web application, with the sweeper running beside it."""

import os
import time

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icetea_site.settings")
application = get_wsgi_application()

# These load models, which needs the line above.
from icetea_site.base.tasks import sweeper  # noqa: E402
from translation.jobs.retention import remove_old_jobs  # noqa: E402

sweeper.start()
sweeper.keep_doing(remove_old_jobs, lambda: time.sleep(3600))
