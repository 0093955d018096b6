"""Errors whose message is written for the user, who sees it without a traceback."""


class UserError(Exception):
    """Something that the user can mend: a setting, an argument, a missing release."""


class RejectedError(UserError):
    """An input that will fail the same way until it changes, so the outcome is worth keeping."""


class UnavailableError(UserError):
    """A fault that may pass by itself, such as a server that does not answer, so the task is retried."""


def needs_platform(error: ModuleNotFoundError) -> str:
    """What to say where the serving install is asked for more than it holds."""
    return (
        f"This needs {error.name}, which is not installed. It comes with the whole platform, not the serving install."
    )
