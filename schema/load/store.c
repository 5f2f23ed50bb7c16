#include "schema/load/store.h"

#include "schema/load/inserter.h"
#include "schema/load/membership.h"
#include "schema/load/names.h"
#include "schema/load/overflow.h"
#include "schema/rollup/coverage.h"
#include "schema/rollup/dynamic.h"

#include <stdlib.h>

enum {
    OWN_RECORD_ID, // The same as TASK_ID, until an overflow record finds its task.
    OWN_ROW_ID,
};

struct destination {
    struct inserter own;
    struct inserter *inserter; // WTAS goes on with the row of its WTID.
    struct totals *totals;     // For WQ and WTAS.
    struct names *names;
    bool has_header_apart;
    size_t column_count, name_count;
    struct feeder columns[SHAPE_MAX_FIELDS], name_columns[MAX_NAME_FIELDS];
    bool is_blob[SHAPE_MAX_FIELDS];
};

struct store {
    sqlite3 *db;
    const struct decoder *decoder;
    struct inserter records, headers;
    sqlite3_stmt *insert_overflow;
    int64_t first_record_id, record_id;
    int64_t header_id; // Of the last record whose header was stored apart.
    int64_t first_task_moment, last_task_moment;
    struct destination destinations[TABLE_COUNT];
    struct coverage *coverage;
    // For a record that comes undecoded: its header and one row.
    char scratch[2 * ROW_SPACE_MAX];
};

// Statements are prepared on first use, since most dumps fill few of the tables.
static bool open_destination(struct store *store, const struct row_plan *plan, struct error *error)
{
    struct destination *destination = &store->destinations[plan->index];
    struct shape shape;
    shape_of_rows(plan->table, &shape);
    for (size_t i = 0; i < shape.field_count; i++) {
        const struct field *field = shape.fields[i];
        const enum form form = form_of(&shape, field);
        struct feeder feeder = row_plan_feeder(plan, field);
        if (feeder.origin == FROM_OWN)
            feeder.position = field == &row_id_field ? OWN_ROW_ID : OWN_RECORD_ID;
        destination->has_header_apart |= form == FORM_HEADER;
        if (is_name(&shape, field))
            destination->name_columns[destination->name_count++] = feeder;
        if (!form_has_column(form))
            continue;
        destination->is_blob[destination->column_count] = form == FORM_BYTES;
        destination->columns[destination->column_count++] = feeder;
    }
    const struct names_table names = names_table_of(&shape);
    const char *columns[SHAPE_MAX_FIELDS];
    const bool shares_row = shape_has_form(&shape, FORM_TASK);
    destination->inserter =
        &store->destinations[shares_row ? table_index(&wtid_table) : plan->index].own;
    return (names.count == 0 || (destination->names = names_open(store->db, &names, error))) &&
           (!table_has_totals(plan->table) ||
            (destination->totals = totals_open(store->db, plan, error))) &&
           (shares_row || inserter_open(&destination->own, store->db, shape.physical_name, columns,
                                        physical_columns(&shape, columns), error));
}

static bool store_header(struct store *store, const struct table *table, const struct value *header,
                         struct error *error)
{
    const char *columns[1 + HEADER_COLUMN_COUNT] = {record_id_field.column};
    for (enum header_column column = HEADER_DATE; column < HEADER_COLUMN_COUNT; column++)
        columns[1 + column] = header_fields[column].column;
    if (!store->headers.width && !inserter_open(&store->headers, store->db, HEADERS_TABLE, columns,
                                                COUNT_OF(columns), error))
        return false;
    const struct record_kind *kind = table_kind(table);
    inserter_put(&store->headers, value_integer(store->header_id = store->record_id));
    for (enum header_column column = HEADER_DATE; column < HEADER_COLUMN_COUNT; column++)
        inserter_put(&store->headers,
                     kind_has_column(kind, column) ? header[column] : value_null());
    return inserter_finish(&store->headers, error);
}

// A WTID leaves its names in `input`, for the totals of the rows that follow.
static bool store_row(struct store *store, struct totalled_row *input, struct error *error)
{
    const struct row *row = input->row;
    const struct row_plan *plan = row->plan;
    struct destination *destination = &store->destinations[plan->index];
    if (!destination->inserter && !open_destination(store, plan, error))
        return false;
    struct inserter *inserter = destination->inserter;
    if (destination->has_header_apart && store->header_id != store->record_id &&
        !store_header(store, plan->table, input->header, error))
        return false;

    const struct value own[] = {[OWN_RECORD_ID] = value_integer(store->record_id),
                                [OWN_ROW_ID] = value_integer(input->row_id)};
    const struct value *const origins[] = {
        [FROM_OWN] = own, [FROM_HEADER] = input->header, [FROM_ROW] = row->plain};
    for (size_t i = 0; i < destination->column_count; i++) {
        const struct feeder feeder = destination->columns[i];
        if (destination->is_blob[i])
            inserter_put_blob(inserter, origins[feeder.origin][feeder.position]);
        else
            inserter_put(inserter, origins[feeder.origin][feeder.position]);
    }
    if (destination->names) {
        struct value names[MAX_NAME_FIELDS];
        for (size_t i = 0; i < destination->name_count; i++)
            names[i] =
                origins[destination->name_columns[i].origin][destination->name_columns[i].position];
        if (!names_find(destination->names, names, &input->names_id, error))
            return false;
        inserter_put(inserter, value_integer(input->names_id));
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (plan->has_pack[pack])
            inserter_put(inserter, row->packs[pack]);
    while (input->overflow_id && inserter->position % inserter->width != 0)
        inserter_put(inserter, value_null());
    return inserter_finish(inserter, error) &&
           (!destination->totals || totals_add(destination->totals, input, error));
}

// Steps through a record's rows, decoding them here if the feed has not.
struct row_source {
    const struct item *item;
    const struct row *decoded;
    struct section_cursor cursor;
    struct text_space space;
};

static const struct row *next_row(const struct store *store, struct row_source *source)
{
    if (source->item->header) {
        const struct row *row = source->decoded;
        source->decoded = row ? row->next : NULL;
        return row;
    }
    struct section section;
    if (!record_next_section(&source->item->record, &source->cursor, &section))
        return NULL;
    struct text_space reused = source->space;
    return row_decode(&store->decoder->plans[table_index(section.table)], &section, &reused);
}

static bool store_rows(struct store *store, const struct item *item, struct error *error)
{
    const struct record *record = &item->record;
    struct row_source source = {item, item->rows, {0}, {&store->decoder->codepage, store->scratch}};
    struct value header[HEADER_COLUMN_COUNT];
    if (!item->header)
        header_read(record, &source.space, header);
    struct totalled_row input = {
        .row_id = store->record_id * ROW_IDS_PER_RECORD - 1,
        .moment = record->moment,
        .placement = item->placement,
        .header = item->header ? item->header : header,
        .overflow_id = record_is_overflow(record) ? store->record_id : 0,
    };
    struct contents contents = {0};
    while ((input.row = next_row(store, &source))) {
        input.row_id++;
        contents.sections[input.row->plan->index]++;
        contents.is_idle |= row_shows_idleness(input.row, input.placement.span);
        if (!store_row(store, &input, error))
            return false;
    }
    return coverage_add(store->coverage, input, &contents, error);
}

static const char *const record_columns[] = {
    "RECORD_ID",          "DUMP_ID",   "BYTE_OFFSET", "SMF_TYPE", "SUBTYPE",  "MOMENT_US",
    "UTC_OFFSET_MINUTES", "LOOKUP",    "DIGEST",      "BEGAN_US", "ENDED_US", "SPAN_US",
    "ZONE_MINUTES",       "SUSPICION",
};

static bool insert_record(struct store *store, const struct item *item, int64_t dump_id,
                          struct error *error)
{
    const struct record *record = &item->record;
    struct inserter *inserter = &store->records;
    inserter_put(inserter, value_integer(store->record_id));
    inserter_put(inserter, value_integer(dump_id));
    inserter_put(inserter, value_integer((int64_t)item->offset));
    inserter_put(inserter, value_integer(record->type));
    inserter_put(inserter, value_integer(record->subtype));
    inserter_put(inserter, value_integer(record->moment));
    inserter_put(inserter,
                 record->has_utc_offset ? value_integer(record->utc_offset_minutes) : value_null());
    inserter_put(inserter, value_integer(item->fingerprint.lookup));
    inserter_put_blob(inserter, value_text((const char *)item->fingerprint.digest,
                                           sizeof item->fingerprint.digest));
    struct value placement[PLACEMENT_COLUMN_COUNT];
    placement_values(&item->placement, placement);
    for (size_t i = 0; i < PLACEMENT_COLUMN_COUNT; i++)
        inserter_put(inserter, placement[i]);
    inserter_put(inserter, value_string(item->placement.suspicion));
    return inserter_finish(inserter, error);
}

static bool flush_totals(struct store *store, struct error *error)
{
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (store->destinations[i].totals && !totals_flush(store->destinations[i].totals, error))
            return false;
    return coverage_flush(store->coverage, error);
}

bool store_record(struct store *store, const struct item *item, int64_t dump_id, int64_t *record_id,
                  struct error *error)
{
    const struct record *record = &item->record;
    const struct value id = value_integer(*record_id = ++store->record_id);
    if (store->record_id % RECORDS_PER_BLOCK == 0 && !flush_totals(store, error))
        return false;
    if (record->task_correlator.size && record->moment < store->first_task_moment)
        store->first_task_moment = record->moment;
    if (record->task_correlator.size && record->moment > store->last_task_moment)
        store->last_task_moment = record->moment;
    return insert_record(store, item, dump_id, error) &&
           (!record_is_overflow(record) ||
            sql_repeat(store->insert_overflow,
                       PARAMETERS(id, value_integer(record->moment),
                                  value_integer(item->fingerprint.task_lookup)),
                       NULL, error)) &&
           store_rows(store, item, error);
}

struct store *store_open(sqlite3 *db, const struct decoder *decoder, struct error *error)
{
    struct store *store = calloc(1, sizeof *store);
    if (!store) {
        error_set(error, "out of memory");
        return NULL;
    }
    store->db = db;
    store->decoder = decoder;
    store->first_task_moment = INT64_MAX;
    store->last_task_moment = INT64_MIN;
    store->coverage = coverage_open(db, error);
    store->insert_overflow = sql_prepare(
        db, "INSERT OR FAIL INTO overflows VALUES (?1, ?1, ?2, ?3)", NO_PARAMETERS, error);
    if (store->coverage && store->insert_overflow &&
        inserter_open(&store->records, db, "records", record_columns, COUNT_OF(record_columns),
                      error) &&
        sql_integer(db, "SELECT max(RECORD_ID) FROM records", NO_PARAMETERS, &store->record_id,
                    error)) {
        store->first_record_id = store->record_id + 1;
        return store;
    }
    store_close(store);
    return NULL;
}

bool store_flush_records(struct store *store, struct error *error)
{
    return inserter_flush(&store->records, error);
}

bool store_finish(struct store *store, struct error *error)
{
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (!inserter_flush(&store->destinations[i].own, error))
            return false;
    return store_flush_records(store, error) && inserter_flush(&store->headers, error) &&
           flush_totals(store, error) &&
           dynamic_queues_update(store->db, store->first_record_id, error) &&
           (store->first_task_moment > store->last_task_moment ||
            overflows_attach(store->db, store->first_task_moment, store->last_task_moment,
                             error)) &&
           membership_update(store->db, store->first_record_id, error);
}

void store_close(struct store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        inserter_close(&store->destinations[i].own);
        names_close(store->destinations[i].names);
        totals_close(store->destinations[i].totals);
    }
    coverage_close(store->coverage);
    inserter_close(&store->records);
    inserter_close(&store->headers);
    sqlite3_finalize(store->insert_overflow);
    free(store);
}
