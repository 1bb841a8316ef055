import schemathesis


@schemathesis.hook
def filter_case(_context, case):
    """Schemathesis expects a body of white space to be rejected, but it counts as no body."""
    body = getattr(case.body, "data", case.body)
    return not (isinstance(body, bytes) and body.isspace())
