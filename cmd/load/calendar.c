#include "cmd/load/calendar.h"

#include "cmd/cli/csv_file.h"
#include "cmd/cli/csv_value.h"
#include "cmd/cli/message.h"
#include "cmd/load/cells.h"
#include "parsers/base/clock.h"

enum {
    DATE,
    KIND,
    TO,
    QMGR,
    NOTE,
    COLUMN_COUNT,
};

enum {
    HOLIDAY,
    PEAK,
    OUTAGE,
    KIND_COUNT,
};

enum {
    LONGEST_DAYS = 366, // A longer entry is more likely a mistyped year.
    MAX_DAYS = 50000,
};

static const struct csv_column columns[COLUMN_COUNT] = {
    {"date|from|since|start|startdate|fromdate", true},
    {"kind|type", true},
    {"to|until|end|enddate|todate|through", false},
    {"qmgr|queuemanager|qm", false},
    {"note|notes|comment|comments|description|reason|name", false},
};

static const struct choice kinds[KIND_COUNT] = {
    {"holiday", "holiday|holidays|publicholiday|bankholiday"},
    {"peak", "peak|peaks|peakday"},
    {"outage", "outage|outages|plannedoutage|maintenance"},
};

struct entry {
    size_t kind;
    int64_t since, until;
};

struct storing {
    sqlite3_stmt *insert;
    int64_t days[KIND_COUNT];
};

static int64_t midnight_of(int64_t moment)
{
    return floor_divide(moment, DAY_US) * DAY_US;
}

// Only an outage has hours. Any other end is a day, and belongs to the entry.
static bool read_entry(const struct csv_row *row, struct entry *entry, struct error *error)
{
    const char *const *cells = row->cells;
    const char *end = cells[*cells[TO] ? TO : DATE];
    if (!cell_choice(cells[KIND], "kind", kinds, KIND_COUNT, &entry->kind, error) ||
        !(*cells[DATE] || fail(error, "it has no date")) ||
        !csv_moment(cells[DATE], &entry->since, error) || !csv_moment(end, &entry->until, error))
        return false;
    const bool has_hours = entry->since % DAY_US != 0 || entry->until % DAY_US != 0;
    if (entry->kind != OUTAGE && has_hours)
        return fail(error, "a %s is of whole days; only an outage takes a time",
                    kinds[entry->kind].name);
    // A spreadsheet may add 00:00 to every date.
    if (!has_hours || !strchr(cells[TO], ':'))
        entry->until = midnight_of(entry->until) + DAY_US;
    if (entry->until <= entry->since)
        return fail(error, "it ends before it starts");
    return entry->until - entry->since <= LONGEST_DAYS * DAY_US ||
           fail(error, "it lasts over %d days; is a year mistyped?", LONGEST_DAYS);
}

static bool store_row(struct storing *storing, const struct csv_row *row, struct error *error)
{
    struct entry entry;
    char *qmgr = read_entry(row, &entry, error) ? cell_qmgr_glob(row->cells[QMGR], error) : NULL;
    bool ok = qmgr;
    while (ok && entry.since < entry.until) {
        const int64_t midnight = midnight_of(entry.since) + DAY_US;
        char since[STAMP_SIZE];
        char until[STAMP_SIZE];
        format_stamp(entry.since, since);
        format_stamp(midnight < entry.until ? midnight : entry.until, until);
        ok = (++storing->days[entry.kind] <= MAX_DAYS ||
              fail(error, "the calendar has over %d days of one kind", MAX_DAYS)) &&
             sql_repeat(storing->insert,
                        PARAMETERS(value_string(kinds[entry.kind].name), value_string(qmgr),
                                   value_string(since), value_string(until),
                                   value_string(row->cells[NOTE])),
                        NULL, error);
        entry.since = midnight;
    }
    sqlite3_free(qmgr);
    return ok;
}

static bool store_file(sqlite3 *db, const char *path, const struct csv_file *file,
                       struct storing *storing, struct error *error)
{
    if (sql_run(db, "BEGIN IMMEDIATE; DELETE FROM calendar_days", NO_PARAMETERS, error))
        storing->insert = sql_prepare(db,
                                      "REPLACE INTO calendar_days (DATE, KIND, QMGR, SINCE, UNTIL,"
                                      " NOTE) VALUES (date(?3), ?1, ?2, ?3, ?4, nullif(?5, ''))",
                                      NO_PARAMETERS, error);
    bool ok = storing->insert;
    for (size_t i = 0; ok && i < file->row_count; i++) {
        ok = store_row(storing, &file->rows[i], error);
        if (!ok)
            csv_explain_row(path, &file->rows[i], error);
    }
    sqlite3_finalize(storing->insert);
    return sql_end(db, ok, error);
}

bool load_calendar(sqlite3 *db, const char *path, struct error *error)
{
    struct csv_file file;
    struct storing storing = {0};
    const int64_t *days = storing.days;
    const bool ok = csv_file_read(path, columns, COLUMN_COUNT, &file, error) &&
                    store_file(db, path, &file, &storing, error);
    if (ok)
        note("%s: the calendar now has %s holiday%s, %s peak day%s and %s day%s with an outage",
             path, grouped(days[HOLIDAY]).text, plural(days[HOLIDAY]), grouped(days[PEAK]).text,
             plural(days[PEAK]), grouped(days[OUTAGE]).text, plural(days[OUTAGE]));
    csv_file_free(&file);
    return ok;
}
