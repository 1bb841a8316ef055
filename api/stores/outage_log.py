"""Telling the operator about a failing store without flooding the log."""

import logging

log = logging.getLogger("yahtzee.store")


class OutageLog:
    """Logs an outage when it begins or changes and when it ends, not on every failure."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._cause: str | None = None

    def failed(self, error: BaseException) -> None:
        # Redis may quote the command's arguments in an error. They can hold secrets, so cut them.
        cause = f"{type(error).__name__}: {str(error).partition('with args')[0] or 'no reply'}"
        if cause != self._cause:
            self._cause = cause
            log.warning("%s the store failed. %s", self._activity, cause)

    def ended(self) -> None:
        if self._cause:
            self._cause = None
            log.info("%s the store works again.", self._activity)
