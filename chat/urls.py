from django.urls import include, path

from chat.api import (
    assistant_tokens,
    attachments,
    consent,
    conversations,
    due,
    events,
    feedback,
    handoffs,
    me,
    moodle_notices,
    notice,
    profile,
    progress,
    sessions,
    starters,
    turns,
    webhook,
    xapi,
)
from chat.api.path import PathView, StepView
from chat.branding import launcher_colours, logo
from chat.page import chat_page
from chat.reading import original_file, reading_page
from chat.term.check import CheckPage
from chat.term.survey import SurveyPage

urlpatterns = [
    path("chat", chat_page, name="chat"),
    path("chat/", chat_page),
    path("chat/launcher.css", launcher_colours),
    path("chat/logo/<slug:site>", logo, name="logo"),
    path("material/<str:signed>", reading_page, name="reading"),
    path("material/<str:signed>/original", original_file, name="original"),
    path("check/<str:signed>", CheckPage.as_view(), name=CheckPage.name),
    path("survey/<str:signed>", SurveyPage.as_view(), name=SurveyPage.name),
    path("api/v1/sessions", sessions.SessionsView.as_view()),
    path("api/v1/me", me.MeView.as_view()),
    path("api/v1/conversations", conversations.ConversationsView.as_view()),
    path("api/v1/conversations/<uuid:id>", conversations.ConversationView.as_view()),
    path("api/v1/conversations/<uuid:id>/handoffs", handoffs.HandoffsView.as_view()),
    path("api/v1/handoffs/<int:id>", handoffs.HandoffView.as_view()),
    path("api/v1/turns", turns.TurnsView.as_view()),
    path("api/v1/turns/<uuid:id>", turns.TurnView.as_view(), name="turn"),
    path("api/v1/turns/<uuid:id>/events", events.EventsView.as_view()),
    path("api/v1/turns/<uuid:id>/feedback", feedback.FeedbackView.as_view()),
    path("api/v1/turns/<uuid:id>/cancel", turns.CancelView.as_view()),
    path("api/v1/attachments", attachments.AttachmentsView.as_view()),
    path("api/v1/attachments/<uuid:id>", attachments.AttachmentView.as_view()),
    path("api/v1/me/notice", notice.NoticeView.as_view()),
    path("api/v1/me/starters", starters.StartersView.as_view()),
    path("api/v1/me/consent", consent.ConsentView.as_view()),
    path("api/v1/me/progress", progress.ProgressView.as_view()),
    path("api/v1/me/path", PathView.as_view()),
    path("api/v1/me/path/steps/<int:id>", StepView.as_view()),
    path("api/v1/me/due", due.DueView.as_view()),
    path("api/v1/me/profile", profile.ProfileView.as_view()),
    path("api/v1/me/memories", profile.MemoriesView.as_view()),
    path("api/v1/me/memories/<int:id>", profile.MemoryView.as_view()),
    path("api/v1/me/assistant-tokens", assistant_tokens.AssistantTokensView.as_view()),
    path("api/v1/me/assistant-tokens/<int:id>", assistant_tokens.AssistantTokenView.as_view()),
    path("webhooks/moodle", moodle_notices.MoodleNoticeView.as_view()),
    path("xapi/about", xapi.AboutView.as_view()),
    path("xapi/statements", xapi.StatementsView.as_view()),
    path("lti/", include("chat.lti.urls")),
    path("webhooks/chat", webhook.WebhookView.as_view()),
]
