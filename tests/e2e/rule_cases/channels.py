"""Cases for the rules on channels and the channel initiator."""


from datetime import timedelta

from .building import NOON, SECOND, series, stats


def busy(per_mille):
    return {"TASK_ELAPSED_TIME_US": per_mille * SECOND, "REQUEST_COUNT": 9} | {
        "TASK_WAIT_TIME_US": (1000 - per_mille) * SECOND
    }


def active(channels):
    return stats("QCCT", {"ACTIVE_CHL_HIGH_WATER": channels, "ACTIVE_CHL_MAX": 1000})


def current(channels, most, most_tcp):
    limits = {"CURRENT_CHL_MAX": most, "MAX_TCP_CHL": most_tcp, "ACTIVE_CHL_MAX": 5000}
    return stats("QCCT", {"CURRENT_CHL_HIGH_WATER": channels} | limits)


def sender(**fields):
    usual = {"CHL_NAME": "TO.B", "BATCHSIZE": 50, "BATCHES": 100, "MSG_ALL_COUNT": 4600}
    return stats("QCST", usual | fields)


def look_up(seconds_before_interval, elapsed_secs=0, longest_us=8 * SECOND):
    made = NOON - timedelta(seconds=1800 + seconds_before_interval)
    longest = {"MAX_DNS_REQUEST_DURATION_US": longest_us, "MAX_DNS_REQUEST_TIME_DATE": made}
    return stats("QCTDNS", longest | {"TASK_ELAPSED_TIME_US": elapsed_secs * SECOND})


def states(*statuses, **fields):
    return series("QCST", [{"CHL_NAME": "TO.B", "STATUS": status, **fields} for status in statuses])


CASES = {
    "adapters-busy": [
        (stats("QCTADP", [busy(500), busy(10)]), "warning"),
        (stats("QCTADP", [busy(500), busy(9)]), None),
        (stats("QCTADP", [busy(500), {}]), None),
        (stats("QCTADP", [busy(500), busy(500)], secs=1), None),
    ],
    "chinit-task-busy": [
        (stats("QCTDSP", [busy(0), busy(701)]), "warning"),
        (stats("QCTSSL", [busy(701)]), "warning"),
        (stats("QCTDSP", [busy(700)]), None),
    ],
    "channel-limit": [
        (active(900), "critical"),
        (active(899), "warning"),
        (active(501), "warning"),
        (active(500), None),
        (current(300, 5000, 300), "critical"),
        (current(300, 500, 5000), "warning"),
        (current(300, 5000, 0), None),
    ],
    "slow-dns": [
        (look_up(0, 8, 3 * SECOND + 1), "warning"),
        (look_up(0, 8, 3 * SECOND), None),
        (look_up(0), "warning"),
        (look_up(0, elapsed_secs=1), "warning"),  # Its own time outranks the total.
        (look_up(1), None),
        (look_up(7, elapsed_secs=8), "warning"),  # It ran on into this interval.
        (look_up(9, elapsed_secs=8), None),
    ],
    "full-batches": [
        (sender(FULL_BATCHES=91), "warning"),
        (sender(FULL_BATCHES=90), None),
        (sender(FULL_BATCHES=100, MSG_ALL_COUNT=999), None),
        (sender(FULL_BATCHES=100, BATCHSIZE=1), None),
    ],
    "channel-put-retries": [(sender(PUT_RETRY_COUNT=1), "warning"), (sender(), None)],
    "channel-retrying": [
        (states("Retrying", "Retrying"), "warning"),
        (states("Retrying", "Running"), None),
        (states("Retrying", "Retrying", MSG_ALL_COUNT=1), None),
        (states("Stopped", "Stopped"), None),
    ],
}
