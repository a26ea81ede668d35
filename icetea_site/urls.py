from django.contrib import admin
from django.contrib.auth import views as accounts
from django.urls import include, path

from icetea_site.health import health

admin.site.site_header = admin.site.site_title = "ICE-TEA"
admin.site.index_title = "Glossary and site"

urlpatterns = [
    path("", include("translation.urls")),
    path("health", health, name="health"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("logout/", accounts.LogoutView.as_view(), name="logout"),
    path("admin/", admin.site.urls),
]
