// Cuts and zeroes dumps in every framing, at many seeded offsets, and looks at what is left.
#include "parsers/input/input.h"
#include "parsers/records/tables.h"
#include "tests/unit/transfers.h"

#include <stdlib.h>

enum {
    MAX_RECORDS = 64,
    DUMP_ROOM = 256 * 1024,
    BLOCK_SIZE = 3000,
    ROUNDS = 30,
};

struct original {
    struct span bytes;
    bool decodable;
    size_t start, end; // In the framed dump, with its prefixes.
};

struct dump {
    size_t count, stored, size;
    struct original records[MAX_RECORDS];
    uint8_t store[DUMP_ROOM];
    struct file framed;
};

struct outcome {
    int times_read[MAX_RECORDS];
    size_t altered, reports;
    uint64_t altered_offset;
};

static struct dump dump;
static uint8_t damaged[2 * DUMP_ROOM];
static uint64_t seed = 1;

static size_t below(size_t limit)
{
    return random_below(&seed, limit);
}

static void add(struct span bytes, bool decodable)
{
    uint8_t *copy = memcpy(dump.store + dump.stored, bytes.data, bytes.size);
    dump.records[dump.count++] = (struct original){.bytes = {copy, bytes.size}, decodable};
    dump.stored += bytes.size;
}

static void build_records(void)
{
    static struct builder builder;
    struct error error;
    cr_assert(builder_init(&builder, &error));
    for (int i = 0; i < 25; i++) {
        const int kinds[][2] = {{30, NO_SUBTYPE}, {116, 1}, {115, 215}, {116, 1}, {116, 10}};
        const struct record_header header = {.type = i ? kinds[i % 5][0] : DUMP_HEADER_TYPE,
                                             .subtype = kinds[i % 5][1],
                                             .moment = INT64_C(1741082400000000) + i * 1000000LL,
                                             .interval_us = 1800000000,
                                             .lpar = "SYSA",
                                             .qmgr = "MQ01",
                                             .release = i % 2 ? "930" : "100000",
                                             .qsg = "QSG1"};
        build_begin(&builder, &header);
        if (header.subtype == 1) {
            build_section(&builder, &wtid_table, 0);
            build_section(&builder, &wtas_table, 0);
            for (int queue = 0; queue < i % 3; queue++)
                build_section(&builder, &wq_table, 0);
        } else if (header.subtype != NO_SUBTYPE) {
            build_section(&builder, header.subtype == 10 ? &qcst_table : &qpst_table, 0);
        }
        add(build_end(&builder), header.subtype != NO_SUBTYPE);
    }
}

static bool ignore_dump(void *context, const char *name, const char *form, struct error *error)
{
    (void)context, (void)name, (void)form, (void)error;
    return true;
}

// The first record of each type and subtype.
static bool keep_if_new(void *context, const struct record *record, uint64_t offset,
                        struct error *error)
{
    (void)context, (void)offset, (void)error;
    for (size_t i = 0; i < dump.count; i++)
        if (span_u8(dump.records[i].bytes, 5) == record->type &&
            span_u16(dump.records[i].bytes, 22) == span_u16(record->bytes, 22))
            return true;
    add(record->bytes, record->status == RECORD_DECODABLE);
    return true;
}

static void read_reference(const char *name)
{
    if (!getenv("SMFQ_REFERENCE"))
        cr_skip_test("set SMFQ_REFERENCE to run the tests on the reference dumps");
    char path[1024];
    snprintf(path, sizeof path, "%s/dumps/%s.smf", getenv("SMFQ_REFERENCE"), name);
    struct error error;
    cr_assert(input_read(path, &(struct input_options){.ams_type = DEFAULT_AMS_TYPE},
                         &(struct input_sink){.dump = ignore_dump, .record = keep_if_new}, &error));
}

static void frame(enum framing framing)
{
    static struct transfer transfer;
    transfer_begin(&transfer, framing, BLOCK_SIZE, &dump.framed);
    for (size_t i = 0; i < dump.count; i++) {
        transfer_record(&transfer, span_from(dump.records[i].bytes, RDW_SIZE));
        dump.records[i].start = transfer.starts[i];
        dump.records[i].end = transfer.ends[i];
    }
    transfer_end(&transfer);
    dump.size = dump.framed.size;
}

static bool note_record(void *context, const struct record *record, uint64_t offset,
                        struct error *error)
{
    (void)error;
    struct outcome *outcome = context;
    const struct span body = {record->bytes.data + RDW_SIZE, record->bytes.size - RDW_SIZE};
    for (size_t i = 0; i < dump.count; i++) {
        const struct span original = dump.records[i].bytes;
        if (original.size == record->bytes.size &&
            span_matches(original, RDW_SIZE, body.data, body.size)) {
            outcome->times_read[i]++;
            return true;
        }
    }
    if (record->status == RECORD_DECODABLE) {
        outcome->altered++;
        outcome->altered_offset = offset;
    }
    return true;
}

static bool note_damage(void *context, const struct damage *damage, struct error *error)
{
    (void)damage, (void)error;
    ((struct outcome *)context)->reports++;
    return true;
}

static struct outcome read_damaged(size_t size)
{
    struct outcome outcome = {0};
    const struct input_sink sink = {
        .context = &outcome, .dump = ignore_dump, .record = note_record, .damage = note_damage};
    struct error error;
    FILE *file = fmemopen(damaged, size, "rb");
    cr_assert(file);
    // A dump that is cut inside its first record fails, and then no record is expected.
    input_read_file(file, "damaged", &(struct input_options){.ams_type = DEFAULT_AMS_TYPE}, &sink,
                    &error);
    fclose(file);
    return outcome;
}

// Half of the offsets are near the end of a record, where it is hardest to tell what happened.
static size_t pick_offset(void)
{
    const size_t end = dump.records[below(dump.count)].end;
    const size_t back = below(below(2) ? 24 : 200);
    return below(2) || back + 8 >= end || end + 8 - back >= dump.size ? 1 + below(dump.size - 1)
                                                                      : end + 8 - back;
}

static void check_cut(enum framing framing, size_t cut, bool append)
{
    memcpy(damaged, dump.framed.bytes, cut);
    memcpy(damaged + cut, dump.framed.bytes, dump.size);
    const struct outcome outcome = read_damaged(cut + (append ? dump.size : 0));
    cr_assert_eq(outcome.altered, 0, "framing %d, cut at %zu", framing, cut);
    cr_assert_leq(outcome.reports, 1, "framing %d, cut at %zu", framing, cut);
    for (size_t i = 0; i < dump.count; i++) {
        const struct original *record = &dump.records[i];
        // Without framing, nothing tells where a record of another type should have ended.
        if (framing == FRAMING_NONE && !record->decodable)
            continue;
        // A record that lacks only FTP's mark may be shown whole by the dump that follows.
        if (framing == FRAMING_FTP_RECORD && cut < record->end && record->end - cut <= 2)
            continue;
        cr_assert_eq(outcome.times_read[i], (record->end <= cut) + append,
                     "framing %d, cut at %zu, record %zu to %zu", framing, cut, record->start,
                     record->end);
        if (record->start + HEADER_PROBE_SIZE < cut && cut < record->end && i > 0)
            cr_assert_eq(outcome.reports, 1, "framing %d, cut at %zu", framing, cut);
    }
}

// Zeros go unnoticed only inside a record, or in the last bytes of a field that can end in zeros.
static bool may_go_unnoticed(const struct outcome *outcome, size_t from, size_t to)
{
    const struct original *record = dump.records;
    while (record->start < outcome->altered_offset && record < dump.records + dump.count - 1)
        record++;
    const bool ends_in_qwhc = span_u8(record->bytes, 5) == 116 && span_u16(record->bytes, 22) <= 2;
    return outcome->altered == 1 && from > record->start &&
           (to <= record->end + 3 || record->end - from <= (ends_in_qwhc ? 100U : 2U));
}

static void check_zeroed(enum framing framing, size_t from, size_t to)
{
    memcpy(damaged, dump.framed.bytes, dump.size);
    memset(damaged + from, 0, to - from);
    const struct outcome outcome = read_damaged(dump.size);
    cr_assert(!outcome.altered || may_go_unnoticed(&outcome, from, to),
              "framing %d, zeros %zu to %zu, record at %llu", framing, from, to,
              (unsigned long long)outcome.altered_offset);
    cr_assert_leq(outcome.reports, 1, "framing %d, zeros %zu to %zu", framing, from, to);
    for (size_t i = 0; i < dump.count; i++) {
        const struct original *record = &dump.records[i];
        if ((record->end <= from || record->start >= to) &&
            (framing != FRAMING_NONE || record->decodable))
            cr_assert_eq(outcome.times_read[i], 1,
                         "framing %d, zeros %zu to %zu, record %zu to %zu", framing, from, to,
                         record->start, record->end);
        // Without framing, a record of another type takes in the damage that follows it. Zeros at
        // the end are padding.
        if (record->decodable && outcome.times_read[i] == 0 && outcome.altered == 0 &&
            framing != FRAMING_NONE && to < dump.size)
            cr_assert_eq(outcome.reports, 1, "framing %d, zeros %zu to %zu", framing, from, to);
    }
}

static void check_every_framing(void)
{
    for (enum framing framing = FRAMING_RDW; framing <= FRAMING_NONE; framing++) {
        frame(framing);
        for (int round = 0; round < ROUNDS; round++) {
            check_cut(framing, pick_offset(), false);
            check_cut(framing, pick_offset(), true);
            const size_t from = round % 10 ? pick_offset() : 0;
            const size_t to = from + 256 + below(4096);
            check_zeroed(framing, from, to < dump.size ? to : dump.size);
        }
        for (size_t i = 1; i < dump.count; i++) {
            check_zeroed(framing, dump.records[i].start, dump.records[i].end);
            // Its length still leads to the next record, as that of a wrapper's slice would.
            if (dump.records[i].decodable && !dump.records[i - 1].decodable)
                check_zeroed(framing, dump.records[i].start + 8, dump.records[i].start + 40);
            // The appended dump's header, or its first BDW, takes the place of what was cut off.
            for (size_t missing = 1;
                 i % 6 == framing % 6 && missing <= 22 && missing < dump.records[i].end; missing++)
                check_cut(framing, dump.records[i].end - missing, true);
        }
    }
}

Test(damage, built_records_lose_only_what_is_touched)
{
    build_records();
    check_every_framing();
}

Test(damage, real_mq8_records_lose_only_what_is_touched)
{
    read_reference("mq8-channels");
    check_every_framing();
}

Test(damage, real_mq10_records_lose_only_what_is_touched)
{
    read_reference("mq10-mixed");
    check_every_framing();
}
