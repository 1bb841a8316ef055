import schemathesis


@schemathesis.hook
def filter_case(_context, case):
    """White space alone is generated as broken JSON, but here it counts as no body."""
    body = getattr(case.body, "data", case.body)
    return not (isinstance(body, bytes) and body.isspace())
