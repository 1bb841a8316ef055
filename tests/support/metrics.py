"""Reading a server's metrics."""

import re


def metric(api, series):
    [value] = re.findall(rf"^yahtzee_{re.escape(series)} (.*)", api.get("/metrics").text, re.M)
    return float(value)


def undelivered(api, event_type="game.finished"):
    return metric(api, f'webhook_events_undelivered{{type="{event_type}"}}')
