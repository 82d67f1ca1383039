"""How a call to Moodle can fail. No message holds a token."""


class MoodleError(Exception):
    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class Unavailable(MoodleError):
    """Unreachable, too slow or in maintenance. It may work later."""


class WebServicesOff(MoodleError):
    pass


class BadToken(MoodleError):
    pass


class FunctionRefused(MoodleError):
    """The function is not in the token's service, or the token has just expired."""


class NoPermission(MoodleError):
    pass


class BadParameter(MoodleError):
    pass


class NotFound(MoodleError):
    """An unknown record, file or function."""


class UnexpectedReply(MoodleError):
    pass


class ForeignAddress(MoodleError):
    """A file's address is not on this Moodle, so the token may not go there."""


class TooLarge(MoodleError):
    pass


_BY_CODE: dict[str, type[MoodleError]] = {
    "invalidtoken": BadToken,
    "accessexception": FunctionRefused,
    "invalidparameter": BadParameter,
    "sitemaintenance": Unavailable,
    **dict.fromkeys(["invalidrecord", "invalidrecordunknown", "filenotfound"], NotFound),
    **dict.fromkeys(
        [
            "nopermissions",
            "nopermission",
            "errorcoursecontextnotvalid",
            "requireloginerror",
            "notingroup",
            "accessdenied",
        ],
        NoPermission,
    ),
}


def error_for(code: str, message: str) -> MoodleError:
    return _BY_CODE.get(code, MoodleError)(f"{message} ({code})", code)
