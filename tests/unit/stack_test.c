// Seeded stacks of framings, cut and joined at random. SMFQ_ROUNDS asks for more rounds.
#include "parsers/input/input.h"
#include "parsers/records/tables.h"
#include "tests/unit/transfers.h"

#include <stdlib.h>

enum {
    POOL_SIZE = 96,
    MAX_FILES = 3,
    ROUNDS = 120,
};

// The clean dump: records without their RDWs, all different.
static struct {
    size_t count;
    struct span bodies[POOL_SIZE];
    bool is_decodable[POOL_SIZE];
    struct span header, trailer;
    struct file store;
} pool;

struct round {
    uint64_t seed;
    char story[1024];
    int times_sent[POOL_SIZE], times_read[POOL_SIZE];
    size_t altered, reports;
    uint64_t altered_offset;
    char first_report[300];
};

static struct file whole;

static struct span keep(struct span record)
{
    const uint8_t *copy = pool.store.bytes + pool.store.size;
    file_add(&pool.store, record.data + RDW_SIZE, record.size - RDW_SIZE);
    return (struct span){copy, record.size - RDW_SIZE};
}

// Like real counters: mostly zeros and small numbers, which pass for prefixes, and some all ones.
static void fill(struct draft draft, uint64_t *seed)
{
    for (size_t at = 32; at + 4 <= draft.size; at += 4) {
        const uint32_t words[] = {0,
                                  0,
                                  0,
                                  1,
                                  (uint32_t)random_below(seed, 5000),
                                  0x40400000,
                                  (uint32_t)random_below(seed, INT32_MAX),
                                  UINT32_MAX};
        put_integer(draft.bytes + at, 4, words[random_below(seed, COUNT_OF(words))]);
    }
}

static struct span build(int type, int subtype, size_t number, uint64_t *seed)
{
    static struct builder builder;
    struct error error;
    cr_assert(builder_init(&builder, &error));
    const struct record_header header = {.type = type,
                                         .subtype = subtype,
                                         .moment = INT64_C(1741082400000000) +
                                                   (int64_t)random_below(seed, 999999) * 10000,
                                         .interval_us = 1800000000,
                                         .lpar = "SYSA",
                                         .qmgr = "MQ01",
                                         .release = number % 3 ? "930" : "100000",
                                         .qsg = "QSG1"};
    build_begin(&builder, &header);
    if (subtype == TASK_SUBTYPE) {
        fill(build_section(&builder, &wtid_table, 0), seed);
        fill(build_section(&builder, &wtas_table, 0), seed);
        for (size_t queue = 0; queue < number % 4; queue++)
            fill(build_section(&builder, &wq_table, 0), seed);
    } else if (subtype != NO_SUBTYPE) {
        fill(build_section(&builder, subtype == 10 ? &qcst_table : &qpst_table, 0), seed);
    }
    return keep(build_end(&builder));
}

static void build_pool(void)
{
    static const int kinds[][2] = {{116, 1}, {115, 215}, {30, NO_SUBTYPE}, {116, 10}, {115, 215}};
    uint64_t seed = 1;
    pool.header = build(DUMP_HEADER_TYPE, NO_SUBTYPE, 0, &seed);
    pool.trailer = build(DUMP_TRAILER_TYPE, NO_SUBTYPE, 0, &seed);
    for (pool.count = 0; pool.count < POOL_SIZE; pool.count++) {
        const int *kind = kinds[pool.count % COUNT_OF(kinds)];
        pool.bodies[pool.count] = build(kind[0], kind[1], pool.count, &seed);
        pool.is_decodable[pool.count] = kind[1] != NO_SUBTYPE;
    }
}

static bool ignore_dump(void *context, const char *name, const char *form, struct error *error)
{
    (void)context, (void)name, (void)form, (void)error;
    return true;
}

static bool add_to_pool(void *context, const struct record *record, uint64_t offset,
                        struct error *error)
{
    (void)offset, (void)error;
    size_t *seen = context;
    if ((*seen)++ % 5 == 0 && pool.count < POOL_SIZE && record_is_mq(record)) {
        pool.is_decodable[pool.count] = record->status == RECORD_DECODABLE;
        pool.bodies[pool.count++] = keep(record->bytes);
    }
    return true;
}

static void read_pool(void)
{
    static const char *const names[] = {"mq8-channels", "mq10-mixed"};
    if (!getenv("SMFQ_REFERENCE"))
        cr_skip_test("set SMFQ_REFERENCE to run the tests on the reference dumps");
    build_pool();
    pool.count = 0;
    for (size_t i = 0, seen = 0; i < COUNT_OF(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/dumps/%s.smf", getenv("SMFQ_REFERENCE"), names[i]);
        struct error error;
        const struct input_sink sink = {
            .context = &seen, .dump = ignore_dump, .record = add_to_pool};
        cr_assert(
            input_read(path, &(struct input_options){.ams_type = DEFAULT_AMS_TYPE}, &sink, &error));
    }
}

static size_t below(struct round *round, size_t limit)
{
    return random_below(&round->seed, limit);
}

static void tell(struct round *round, const char *what, size_t number)
{
    const size_t length = strlen(round->story);
    snprintf(round->story + length, sizeof round->story - length, "%s %zu; ", what, number);
}

static size_t pick_size(struct round *round)
{
    static const size_t usual[] = {80, 1024, 4092, 6144, 27990, 32752};
    return below(round, 2) ? usual[below(round, COUNT_OF(usual))] : 40 + below(round, 9000);
}

static void make_file(struct round *round, struct file *file)
{
    static struct transfer transfer;
    const enum framing framing = FRAMING_RDW + (enum framing)below(round, FRAMING_NONE);
    const size_t block_size = pick_size(round);
    const size_t count = 2 + below(round, below(round, 4) ? 12 : 120);
    const size_t first = below(round, pool.count);
    tell(round, framing_name(framing), block_size);
    transfer_begin(&transfer, framing, block_size, file);
    if (below(round, 4)) {
        transfer_record(&transfer, pool.header);
        tell(round, "header", 1);
    }
    for (size_t i = first; i < first + count || !pool.is_decodable[(i - 1) % pool.count]; i++) {
        transfer_record(&transfer, pool.bodies[i % pool.count]);
        round->times_sent[i % pool.count]++;
    }
    if (below(round, 2))
        transfer_record(&transfer, pool.trailer);
    transfer_end(&transfer);

    static const size_t depths[] = {0, 0, 0, 0, 1, 1, 1, 1, 2};
    for (size_t depth = depths[below(round, COUNT_OF(depths))]; depth > 0; depth--) {
        enum framing wrapper = FRAMING_RDW + (enum framing)below(round, FRAMING_TAPE);
        wrapper = wrapper == FRAMING_NONE || wrapper == FRAMING_BDW ? FRAMING_RDW : wrapper;
        const size_t slice = pick_size(round);
        transfer_again(file, wrapper, slice);
        tell(round, framing_name(wrapper), slice);
    }
}

static bool note_record(void *context, const struct record *record, uint64_t offset,
                        struct error *error)
{
    (void)error;
    struct round *round = context;
    for (size_t i = 0; i < pool.count; i++) {
        const struct span body = pool.bodies[i];
        if (record->bytes.size == RDW_SIZE + body.size &&
            span_matches(record->bytes, RDW_SIZE, body.data, body.size)) {
            round->times_read[i]++;
            return true;
        }
    }
    if (record->status == RECORD_DECODABLE && round->altered++ == 0)
        round->altered_offset = offset;
    return true;
}

static bool note_damage(void *context, const struct damage *damage, struct error *error)
{
    (void)error;
    struct round *round = context;
    if (round->reports++ == 0)
        snprintf(round->first_report, sizeof round->first_report, "%.200s, %llu bytes at %llu",
                 damage->reason, (unsigned long long)damage->length,
                 (unsigned long long)damage->offset);
    return true;
}

static void read_whole(struct round *round)
{
    const struct input_sink sink = {
        .context = round, .dump = ignore_dump, .record = note_record, .damage = note_damage};
    struct error error;
    FILE *file = tmpfile();
    cr_assert(file && fwrite(whole.bytes, 1, whole.size, file) == whole.size);
    cr_assert_eq(fseek(file, 0, SEEK_SET), 0);
    if (!input_read_file(file, "whole", &(struct input_options){.ams_type = DEFAULT_AMS_TYPE},
                         &sink, &error))
        note_damage(round, &(struct damage){.reason = error.message}, &error);
    fclose(file);
}

static void make_whole(struct round *round, bool cuts)
{
    static struct file file;
    whole.size = 0;
    for (size_t files = 1 + below(round, MAX_FILES); files > 0; files--) {
        make_file(round, &file);
        const size_t from = cuts && below(round, 3) == 0 ? below(round, file.size) : 0;
        const size_t lost = cuts && below(round, 2) ? below(round, file.size - from) : 0;
        tell(round, "kept from", from);
        tell(round, "lost", lost);
        file_add(&whole, file.bytes + from, file.size - from - lost);
        tell(round, "ENDS AT", whole.size);
    }
    static const uint8_t paddings[] = {0, 0x40, 0x1a};
    const uint8_t padding = paddings[below(round, COUNT_OF(paddings))];
    const size_t padded = cuts || below(round, 3) ? 0 : 1 + below(round, 4096);
    for (size_t i = 0; i < padded; i++)
        file_put(&whole, 1, padding);
    tell(round, padding ? "padded" : "zeros", padded);
    if (!cuts && below(round, 6) == 0) {
        const size_t slice = pick_size(round);
        transfer_again(&whole, FRAMING_RDW, slice);
        tell(round, "all in rdw", slice);
    }
}

static size_t round_count(void)
{
    const char *asked = getenv("SMFQ_ROUNDS");
    return asked ? strtoul(asked, NULL, 10) : ROUNDS;
}

static void check_rounds(bool cuts)
{
    size_t sent = 0;
    size_t got = 0;
    for (size_t number = 0; number < round_count(); number++) {
        struct round round = {.seed = number * 0x9e3779b97f4a7c15U};
        make_whole(&round, cuts);
        read_whole(&round);
        size_t lost = 0;
        size_t invented = 0;
        for (size_t i = 0; i < pool.count; i++) {
            lost += pool.is_decodable[i] && round.times_read[i] < round.times_sent[i];
            invented += pool.is_decodable[i] && round.times_read[i] > round.times_sent[i];
            sent += (size_t)round.times_sent[i];
            got += (size_t)round.times_read[i];
        }
        cr_expect(round.altered == 0 && invented == 0, "round %zu: %s altered at %llu", number,
                  round.story, (unsigned long long)round.altered_offset);
        cr_expect(cuts || (lost == 0 && round.reports == 0), "round %zu: %s %zu lost; %s", number,
                  round.story, lost, round.first_report);
    }
    // The cuts take about four records in ten.
    cr_assert_gt(got, sent / 2);
}

// Slices whose length has a zero byte are the hardest to find again, as zeros surround them.
static void check_holes(void)
{
    static const size_t slices[] = {80, 252, 1020, 4092, 6140, 27994};
    static const enum framing wrappers[] = {FRAMING_RDW, FRAMING_RDW, FRAMING_LITTLE_ENDIAN,
                                            FRAMING_RECORD, FRAMING_DATA_LENGTH};
    static struct transfer transfer;
    for (size_t number = 0; number < round_count(); number++) {
        struct round round = {.seed = number * 0x9e3779b97f4a7c15U};
        transfer_begin(&transfer, FRAMING_RDW, 27998, &whole);
        transfer_record(&transfer, pool.header);
        for (size_t i = 0, first = below(&round, pool.count); i < 48; i++)
            transfer_record(&transfer, pool.bodies[(first + i) % pool.count]);
        transfer_again(&whole, wrappers[number % COUNT_OF(wrappers)],
                       slices[number % COUNT_OF(slices)]);
        const size_t from = below(&round, whole.size / 2);
        const size_t lost = 1000 + below(&round, 9000);
        whole.size -= lost;
        memmove(whole.bytes + from, whole.bytes + from + lost, whole.size - from);
        read_whole(&round);
        cr_expect(round.altered == 0 && round.reports > 0,
                  "round %zu: %zu lost at %zu; %zu altered, from %llu", number, lost, from,
                  round.altered, (unsigned long long)round.altered_offset);
    }
}

TestSuite(stack, .timeout = 3600);

Test(stack, whole_files_give_every_record_and_no_report)
{
    build_pool();
    check_rounds(false);
}

Test(stack, cut_files_give_only_records_of_the_clean_dump)
{
    build_pool();
    check_rounds(true);
}

Test(stack, whole_files_of_real_records_give_every_record_and_no_report)
{
    read_pool();
    check_rounds(false);
}

Test(stack, cut_files_of_real_records_give_only_records_of_the_clean_dump)
{
    read_pool();
    check_rounds(true);
}

Test(stack, a_hole_in_slices_of_real_records_alters_none)
{
    read_pool();
    check_holes();
}

Test(stack, a_hole_in_slices_alters_no_record)
{
    build_pool();
    check_holes();
}
