"""What a finding cost, and the order that follows from it."""

from records import batch, interval, task
from test_check import at, findings, flowing, pick, text

SECOND = 1_000_000


def searched(when, per_move, cpu_secs, wait_secs=0, name="APP.Q", **fields):
    queue = {"BASE_NAME": name, "CF_STRUCTURE": name[:3], "GET_COUNT": 2000}
    queue |= {"TOTAL_VALID_GETS": 2000, "CFCOUNT_GET_MOVE": 2000}
    queue |= {"CFCOUNT_GET_READLIST": 2000 * per_move, "GET_CT_US": cpu_secs * SECOND}
    queue |= {"GET_ET_US": (cpu_secs + wait_secs) * SECOND}
    return task(when, [queue | fields], wtid=batch("JOBA"), qsg="QSGA")


def test_impact_is_over_all_episodes_and_beyond_the_usual_level(smfq):
    smfq.load(searched(at(1), 1, 2, 1), searched(at(5), 9, 62, 4), searched(at(15), 9, 122, 6))
    assert pick(findings(smfq), "episodes", "extra_cpu_us", "extra_wait_us", "failed_calls") == [
        (2, 180 * SECOND, 8 * SECOND, None)
    ]
    assert "It cost 3 min of extra CPU and 8 s of extra waiting." in flowing(text(smfq))


def test_the_costlier_finding_leads_although_the_other_lasted_longer(smfq):
    long = [searched(at(hour), 50, 1, name="OLD.Q") for hour in range(1, 9)]
    smfq.load(*long, searched(at(3), 4, 20, name="NEW.Q"))
    assert pick(findings(smfq, "--rule", "readlist-scrolling"), "object") == [
        ("NEW.Q",),
        ("OLD.Q",),
    ]


def test_a_loss_that_two_traces_count_is_counted_once_and_its_cause_has_it(smfq):
    statistics = {"QUEUE": "APP.Q", "STRUCTURE": "APP", "PUT": 2700, "GET": 2000, "EXPIRED": 700}
    smfq.load(
        searched(at(5), 9, 1, GET_MESSAGES_EXPIRED_COUNT=690),
        interval(at(5), QQST=statistics, qsg="QSGA"),
    )
    rows = findings(smfq, "--rule", "readlist-*", "--rule", "expired-messages")
    assert pick(rows, "rule", "lost_messages") == [
        ("readlist-scrolling", 700),
        ("expired-messages", 700),
    ]


def test_one_rule_runs_alone_and_a_misspelt_one_is_refused(smfq):
    smfq.load(searched(at(5), 900, 1, GET_MESSAGES_EXPIRED_COUNT=690))
    rows = smfq.rows("check", "--rule", "expired-messages")
    assert pick(rows, "rule", "severity") == [("expired-messages", "warning")]
    assert "'expired-messages'?" in smfq.run("check", "--rule", "expired-mesages", code=2).stderr
