"""The reports on channels, against arithmetic on built records."""

from datetime import datetime

from figures import assert_has, assert_row, cut
from records import interval
from workload import T1, T2, T3


def test_channel_headroom_uses_the_limit_of_each_interval(smfq):
    names = ["ACTIVE_CHL_HIGH_WATER", "ACTIVE_CHL_MAX", "CURRENT_CHL_HIGH_WATER", "CURRENT_CHL_MAX"]
    names.append("MAX_TCP_CHL")
    readings = {T1: [90, 100, 95, 500, 100], T2: [120, 400, 150, 600, 300], T3: [0] * 5}
    smfq.load(*(interval(when, QCCT=dict(zip(names, v))) for when, v in readings.items()))
    (row,) = smfq.report("channel-headroom")
    assert_row(
        row,
        peak_active_channels=120,
        active_limit=400,
        peak_active_pct=90,
        peak_current_channels=150,
        current_limit=600,
        peak_current_pct=25,
        tcp_limit=300,
        peak_tcp_pct=95,
    )


def worker(requests, cpu, elapsed, wait, **fields):
    return {
        "REQUEST_COUNT": requests,
        "TASK_CPU_TIME_US": cpu,
        "TASK_ELAPSED_TIME_US": elapsed,
        "TASK_WAIT_TIME_US": wait,
        **fields,
    }


def test_chinit_tasks(smfq):
    smfq.load(
        interval(
            T1,
            QCCT={},
            QCTADP=[worker(60, 300, 800, 200), worker(25, 1, 100, 900)],
            QCTDSP=worker(7, 1, 50, 950, TASK_CHANNEL_COUNT=12),
            QCTSSL=worker(3, 1, 20, 980, MAX_SSL_REQUEST_DURATION_US=11),
            QCTDNS=worker(2, 1, 10, 990, MAX_DNS_REQUEST_DURATION_US=8),
        ),
        interval(T2, QCCT={}, QCTADP=[worker(15, 75, 400, 2600), worker(0, 0, 0, 0)]),
    )
    first, *others = smfq.report("chinit-tasks")
    assert_row(
        first,
        task_type="adapter",
        task_index=0,
        requests=75,
        request_share_pct=75,
        busy_pct=30,
        peak_busy_pct=80,
        cpu_us=375,
        cpu_per_request_us=5,
        mean_request_us=16,
        peak_channels=None,
        max_request_us=None,
    )
    assert cut(
        others, "task_type", "request_share_pct", "busy_pct", "peak_channels", "max_request_us"
    ) == [
        ("adapter", 25, 10, None, None),
        ("dispatcher", 100, 5, 12, None),
        ("ssl", 100, 2, None, 11),
        ("dns", 100, 1, None, 8),
    ]


def test_channels_weight_means_and_count_an_interval_once(smfq):
    sender = {
        "CHL_NAME": "TO.B",
        "TYPE": "Sender",
        "BATCHSIZE": 50,
        "BYTES_SENT": 900,
        "BYTES_RECEIVED": 100,
        "PUT_RETRY_COUNT": 1,
    }
    slow = {
        "CONNECTION_NAME": "b1",
        "MSG_ALL_COUNT": 50,
        "BATCHES": 1,
        "FULL_BATCHES": 1,
        "NET_TIME_AVG": 1000,
        "NET_TIME_MAX": 1000,
        "EXIT_TIME_AVG": 6,
        "EXIT_TIME_MAX": 7,
    }
    quick = {
        "CONNECTION_NAME": "b2",
        "MSG_ALL_COUNT": 90,
        "BATCHES": 9,
        "NET_TIME_AVG": 100,
        "NET_TIME_MAX": 300,
        "EXIT_TIME_MAX": 9,
    }
    untimed = {"CONNECTION_NAME": "b1", "MSG_ALL_COUNT": 60, "BATCHES": 10}
    client = {"CHL_NAME": "APP", "TYPE": "SvrConn", "MSG_ALL_COUNT": 33, "BATCHSIZE": 1}
    smfq.load(
        interval(T1, QCST=[sender | slow, sender | quick, client], secs=10),
        interval(T2, QCST=sender | untimed, secs=10),
    )
    mover, server = smfq.report("channels")
    assert_row(
        mover,
        channel="TO.B",
        channel_type="Sender",
        network_bytes=3000,
        network_bytes_per_sec=150,
        sent_bytes=2700,
        received_bytes=300,
        messages=200,
        messages_per_sec=10,
        client_calls=None,
        batches=20,
        messages_per_batch=10,
        batch_size=50,
        full_batch_pct=5,
        mean_network_us=190,
        max_network_us=1000,
        max_exit_us=9,
        mean_exit_us=6,
        put_retries=3,
        addresses=2,
        retrying_records=0,
        covered_secs=20,
    )
    assert_has(server, messages=None, client_calls=33, messages_per_batch=None, batch_size=None)


def test_clients_count_each_instance_once(smfq):
    def instance(address, started, version, cipher):
        return {
            "CHL_NAME": "APP",
            "TYPE": "SvrConn",
            "CONNECTION_NAME": address,
            "REMOTE_QMGR_OR_APP": "shop",
            "START_DATE": datetime(2025, 3, 4, started),
            "REMOTE_PRODUCT_ID": "MQJM",
            "REMOTE_PRODUCT_VERSION": version,
            "SSL_CIPHERSUITE": cipher,
            "BYTES_SENT": 10,
            "BYTES_RECEIVED": 1,
        }

    pooled = instance("a", 8, "09030000", 0xC030)
    smfq.load(
        interval(T1, QCST=[pooled, pooled, instance("b", 8, "09040000", 0x1301)]),
        interval(T2, QCST=[pooled, pooled, instance("a", 9, "09010000", 0)]),
        interval(T2, QCST=instance("c", 8, "08000000", 0x1301)),
    )
    rows = smfq.report("clients")
    assert cut(rows, "address") == [("a",), ("c",), ("b",)]
    assert_row(
        rows[0],
        channel="APP",
        address="a",
        partner="shop",
        channel_type="SvrConn",
        partner_product="MQJM",
        partner_version=9010000,
        cipher_suite="C030",
        instances=3,
        unencrypted_instances=1,
        network_bytes=55,
        first_seen=T1,
        last_seen=T2,
    )
