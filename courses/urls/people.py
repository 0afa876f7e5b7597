from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path
from django.views.i18n import set_language

from courses.forms import SignInForm
from courses.views import accounts, courses

sign_in = LoginView.as_view(template_name="courses/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("", courses.home, name="home"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("language/", login_not_required(set_language), name="language"),
    path("join/", accounts.join, name="join"),
    path("invitation/<str:token>/", accounts.invitation, name="invitation"),
    path("courses/new/", courses.new_course, name="new-course"),
]
