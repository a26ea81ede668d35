from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from icetea_site import accounts
from icetea_site.ops.health import health
from icetea_site.ops.metrics import metrics
from translation.api import libretranslate, root

urlpatterns = [
    path("", include("translation.urls")),
    path("", include(libretranslate.urlpatterns)),
    path("annotate/", include("expansion.annotation.urls")),
    path("api/v1/", root.urls()),
    path("health", health, name="health"),
    path("metrics", metrics, name="metrics"),
    path("login/", LoginView.as_view(), name="login"),
    path("landing/", accounts.landing, name="landing"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.ChangePassword.as_view(), name="password"),
    path("account/keys/<int:pk>/revoke/", accounts.revoke_key, name="revoke-key"),
    path("admin/", admin.site.urls),
]
