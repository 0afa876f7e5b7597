from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.i18n import set_language

from courses.posting.once import repeatable
from courses.views import accounts, courses, links, people, roster

COURSE = "courses/<int:course_id>"
PERSON = f"{COURSE}/people/<int:person_id>"

urlpatterns = [
    path("", courses.home, name="home"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("language/", repeatable(login_not_required(set_language)), name="language"),
    path("join/", accounts.join, name="join"),
    path("invitation/<str:token>/", accounts.invitation, name="invitation"),
    path("courses/new/", courses.new_course, name="new-course"),
    path("account/", accounts.account, name="account"),
    path("forgot-password/", accounts.forgot_password, name="forgot-password"),
    path("teachers/", links.teachers, name="teachers"),
    path(f"{COURSE}/settings/", courses.course_settings, name="course-settings"),
    path(f"{COURSE}/archive/", courses.archive, name="archive-course"),
    path(f"{COURSE}/delete/", courses.delete, name="delete-course"),
    path(f"{COURSE}/join-code/", courses.join_code, name="join-code"),
    path(f"{COURSE}/sections/", courses.sections, name="sections"),
    path(f"{COURSE}/sections/<int:section_id>/", courses.section, name="section"),
    path(f"{COURSE}/people/", people.people, name="people"),
    path(f"{COURSE}/people/add/", people.add_person, name="add-person"),
    path(f"{COURSE}/people/change/", people.change_students, name="change-students"),
    path(f"{COURSE}/people/import/", roster.import_roster, name="import-roster"),
    path(f"{COURSE}/people/links/", links.class_links, name="class-links"),
    path(f"{COURSE}/people/<int:student_id>/merge/", people.merge, name="merge"),
    path(f"{PERSON}/", people.person, name="person"),
    path(f"{PERSON}/link/", links.person_link, name="person-link"),
    path(f"{PERSON}/withdraw/", people.withdraw, name="withdraw"),
]
