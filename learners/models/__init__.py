from learners.models.activity import ActivityEvent, LogCursor, ResourceUse
from learners.models.checks import CheckQuestion, Phase, Sitting, UnitCheck
from learners.models.coursework import Assessment, CourseResult, Submission
from learners.models.graded import GradedWork
from learners.models.items import Item, QuizzedText
from learners.models.mastery import Evidence, Mastery, TracingFit
from learners.models.paths import LearningPath, PathStep
from learners.models.practice import PosedExercise
from learners.models.profile import Note, StyleReward, Switches, Taste
from learners.models.quizzes import QuizQuestion, QuizReading
from learners.models.records import KeptFacts
from learners.models.risk import AlertAction, RiskAlert, RiskEstimate, RiskFit
from learners.models.survey import SatisfactionSurvey, SurveyMark
from learners.models.xapi import XapiActivity, XapiCredential, XapiStatement, XapiVoiding

__all__ = [
    "ActivityEvent",
    "AlertAction",
    "Assessment",
    "CheckQuestion",
    "CourseResult",
    "Evidence",
    "GradedWork",
    "Item",
    "KeptFacts",
    "LearningPath",
    "LogCursor",
    "Mastery",
    "Note",
    "PathStep",
    "Phase",
    "PosedExercise",
    "QuizQuestion",
    "QuizReading",
    "QuizzedText",
    "ResourceUse",
    "RiskAlert",
    "RiskEstimate",
    "RiskFit",
    "SatisfactionSurvey",
    "Sitting",
    "StyleReward",
    "Submission",
    "SurveyMark",
    "Switches",
    "Taste",
    "TracingFit",
    "UnitCheck",
    "XapiActivity",
    "XapiCredential",
    "XapiStatement",
    "XapiVoiding",
]
