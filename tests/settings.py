"""The product's settings, on a throw-away home and never on the user's database or Redis."""

import atexit
import os
import shutil
import tempfile

os.environ["ICETEA_HOME"] = tempfile.mkdtemp(prefix="icetea-test-")
atexit.register(shutil.rmtree, os.environ["ICETEA_HOME"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "ICETEA_HOST", "ICETEA_URL"):
    os.environ.pop(name, None)
# The sites that tests start inherit this, so none fetches the Arabic model.
os.environ["ICETEA_DOWNLOADS"] = "0"
if postgresql := os.environ.get("ICETEA_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = postgresql

from icetea_site.settings import *  # noqa: E402, F403
from icetea_site.settings import DATABASES, HOME  # noqa: E402

if postgresql:
    # The commands that tests run have homes, and so databases, of their own.
    del os.environ["DATABASE_URL"]
else:
    # A file, because threads share the database as they do in the product.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files first.
WHITENOISE_AUTOREFRESH = True
