from tests.support.doors import evening, nothing_is_logged_as_an_error  # noqa: F401
