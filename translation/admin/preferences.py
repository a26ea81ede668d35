from django.contrib import admin
from solo.admin import SingletonModelAdmin

from translation.models import Preferences

admin.site.register(Preferences, SingletonModelAdmin)
