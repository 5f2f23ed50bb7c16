"""The reports on the queue manager, against arithmetic on built records."""

from figures import assert_has, assert_row, cut
from records import interval
from workload import T1, T2, T3, A, B


MB = 2**20


NO_LIMIT = 17592186040320


def test_api_volume(smfq):
    calls = {"OPEN": 1, "CLOSE": 2, "GET": 300, "PUT": 40, "PUT1": 50, "INQ": 6, "SET": 7, "CB": 8}
    puts = {"PERSPUTS": 20, "NONPERSPUTS": 60, "PERSPUTBYTES": 2000, "NONPERSPUTBYTES": 900}
    smfq.load(
        interval(T1, QMST=calls | puts, secs=1.5, **A),
        interval(T2, QMST=calls | {"NONPERSPUTS": 20, "OTEL_SPAN_FAILED": 3}, secs=2.5, **A),
        interval(T2, QMST={"GET": 172}, secs=4, **B),
    )
    assert_row(
        smfq.report("api-volume")[0],
        period="2025-03-04 10:00:00",
        calls=828,
        calls_per_sec=207,
        puts_per_sec=45,
        gets_per_sec=150,
        qsg_share_pct=82.8,
        opens=2,
        closes=4,
        gets=600,
        puts=180,
        put1s=100,
        inquiries=12,
        sets=14,
        callbacks=16,
        controls=0,
        lost_spans=3,
        persistent_puts=20,
        nonpersistent_puts=80,
        persistent_pct=20,
        persistent_bytes=2000,
        nonpersistent_bytes=900,
        covered_secs=4,
    )
    (group,) = smfq.report("api-volume", "--per", "qsg")
    assert_has(group, calls=1000, calls_per_sec=round(1000 / 5.5, 2), covered_secs=1.5 + 4)


def test_an_old_release_has_no_persistence_figures(smfq):
    smfq.load(interval(T1, QMST={"PUT": 5, "length": 72}))
    assert_has(smfq.report("api-volume")[0], puts=5, persistent_puts=None, persistent_pct=None)


def test_an_interval_of_no_length_has_no_rate(smfq):
    smfq.load(interval(T1, QMST={"GET": 5}, QJST={"CHECKPOINTS": 1, "IO_CI_1_1": 256}, secs=0))
    assert_has(smfq.report("api-volume")[0], calls=5, calls_per_sec=None)
    assert_has(
        smfq.report("log")[0],
        written_mb=1,
        mb_per_sec=None,
        peak_mb_per_sec=None,
        busy_pct=None,
        checkpoints_per_hour=None,
    )


def test_data_manager(smfq):
    data = {"MSG_GET": 900, "MSG_PUT": 10, "OBJECT_CREATE": 3, "OBJECT_DELETE": 2}
    smfq.load(
        interval(T1, QMST={"GET": 100, "PUT": 30, "PUT1": 10}, QIST=data),
        interval(T2, QMST={"GET": 300}, QIST={"MSG_GET": 100}),
    )
    (row,) = smfq.report("data-manager")
    assert_row(
        row,
        gets=400,
        data_gets=1000,
        data_gets_per_get=2.5,
        puts=40,
        data_puts=10,
        data_puts_per_put=0.25,
        objects_created=3,
        objects_deleted=2,
    )


def storage(when, user_mb, system_mb, chinit_31, chinit_64, limit, **header):
    region = {
        "REGION_31_SIZE": 1000 * MB,
        "USER_31_ALLOC": user_mb * MB,
        "SYSTEM_31_ALLOC": system_mb * MB,
        "TOTAL_OBJECT_SIZE": 10 * user_mb * MB,
    }
    chinit = {
        "STORAGE_USAGE_31": chinit_31,
        "STORAGE_USAGE_64": chinit_64,
        "STORAGE_LIMIT_64": limit,
    }
    short = {"SOS_CONTRACTIONS": 100, "SOS_SET": 10, "SOS_ABEND": 1, "NONZERO_RETURN_CODE": 2}
    return interval(when, QSST=short, QSRS=region, QCCT=chinit, secs=600, **header)


def test_storage_gives_peaks_and_growth_whatever_the_order_of_loading(smfq):
    smfq.load(
        storage(T3, 120, 330, 35, 260, 1000, **A),
        storage(T1, 100, 300, 30, 200, 1000, **A),
        storage(T2, 200, 400, 50, 400, 1000, **A),
        storage(T2, 10, 10, 1, 1, NO_LIMIT, **B),
    )
    limited, unlimited = smfq.report("storage")
    assert_row(
        limited,
        short_on_storage=333,
        contractions=300,
        critical_shortages=30,
        storage_abends=3,
        region_31_mb=1000,
        peak_31_mb=600,
        peak_31_pct=60,
        peak_user_31_pct=20,
        growth_31_mb=50,
        peak_64_mb=2000,
        chinit_peak_31_mb=50,
        chinit_growth_31_mb=5,
        chinit_peak_64_mb=400,
        chinit_growth_64_mb=60,
        chinit_peak_64_pct=40,
        limit_64_mb=None,
        peak_limited_64_mb=None,
        peak_64_pct=None,
        refused_storage_requests=6,
    )
    assert_has(unlimited, chinit_peak_64_mb=1, chinit_peak_64_pct=None, growth_31_mb=None)
    hourly = smfq.report("storage", "--by", "hour", "--per", "qsg")
    assert cut(hourly, "growth_31_mb", "peak_31_mb") == [(200, 600), (-150, 450)]


def test_storage_above_the_bar_is_a_share_of_memlimit(smfq):
    def region(limit, free_mb, allocated_mb=9000):
        return {"MEMLIMIT": limit, "AVAIL_64": free_mb * MB, "TOTAL_OBJECT_SIZE": allocated_mb * MB}

    smfq.load(
        interval(T1, QSRS=region(4000, 3000), **A),
        interval(T2, QSRS=region(4000, 3500), **A),
        interval(T3, QSRS=region(4000, 0, allocated_mb=700), **A),  # What is left is not recorded.
        interval(T1, QSRS=region(NO_LIMIT, 5000), **B),
    )
    assert cut(smfq.report("storage"), "limit_64_mb", "peak_limited_64_mb", "peak_64_pct") == [
        (4000, 1000, 25),
        (None, None, None),
    ]


def test_pubsub(smfq):
    work = {
        "PUBS_TOTAL_API": 70,
        "PUBS_TOTAL_ADMIN": 10,
        "PUBS_TOTAL_PROXY": 20,
        "PUBS_NO_SUBSCRIBER": 25,
        "TOTAL_PUBLISHED_MSG": 350,
        "SINGLE_SUB_HIGH_WATER": 9,
        "PUBLISH_ELAPSED_TOTAL_US": 4000,
        "PUBLISH_ELAPSED_HIGH_WATER_US": 800,
        "TOTAL_SUBS_COUNT": 6,
        "DURABLE_SUBS_COUNT": 2,
    }
    smfq.load(interval(T1, QTST=work), interval(T2, QTST=work))
    (row,) = smfq.report("pubsub")
    assert_row(
        row,
        publications=200,
        api_publications=140,
        unheard_publications=50,
        unheard_pct=25,
        deliveries=700,
        fan_out=3.5,
        max_fan_out=9,
        mean_publish_us=40,
        max_publish_us=800,
        subscriptions=12,
        durable_subscriptions=4,
    )
