"""Django's pages of users and groups, in the theme."""

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from console.frame.admins import ThemedAdmin

admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(stock.UserAdmin, ThemedAdmin[User]):  # type: ignore[type-arg]
    form = UserChangeForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm


@admin.register(Group)
class GroupAdmin(stock.GroupAdmin, ThemedAdmin[Group]):
    pass
