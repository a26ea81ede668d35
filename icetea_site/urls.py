from django.contrib import admin
from django.contrib.auth import views as accounts
from django.urls import include, path

from icetea_site.health import health

urlpatterns = [
    path("", include("translation.urls")),
    path("health", health, name="health"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("logout/", accounts.LogoutView.as_view(), name="logout"),
    path("admin/", admin.site.urls),
]
