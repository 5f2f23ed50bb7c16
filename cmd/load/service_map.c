#include "cmd/load/service_map.h"

#include "cmd/cli/csv_file.h"
#include "cmd/cli/message.h"
#include "cmd/text/utf8.h"
#include "queries/engine/select/pattern.h"

enum {
    SERVICE,
    FIRST_PATTERN,
    COLUMN_COUNT = FIRST_PATTERN + 6,
    // Reports try the rows in turn for each total that they read.
    MAX_ROWS = 5000,
    MAX_CELL_LENGTH = 200,
    // What the code pages have.
    LAST_OF_LATIN_1 = 0xff,
    OVERLINE = 0x203e,
    EURO_SIGN = 0x20ac,
};

// In the order of the table's columns.
static const struct csv_column columns[COLUMN_COUNT] = {
    {"service|servicename|businessservice", true},
    {"application|applicationname|app|appl", false},
    {"connection|connectionname", false},
    {"user|userid|username", false},
    {"queue|queuename|basename", false},
    {"channel|channelname", false},
    {"qmgr|queuemanager|qm", false},
};

#define MATCHABLE "application, connection, user, queue, channel and qmgr"

static bool has_pattern(const struct csv_row *row)
{
    for (size_t i = FIRST_PATTERN; i < COLUMN_COUNT; i++)
        if (*row->cells[i])
            return true;
    return false;
}

static bool check_pattern(const char *pattern, struct error *error)
{
    // A channel's address may be a list, as in "a(1414),b(1414)".
    if (strpbrk(pattern, ",;") && !strchr(pattern, '('))
        return fail(error, "'%s' looks like a list; give each name a row of its own", pattern);
    for (const char *at = pattern, *end = at + strlen(at); at < end;) {
        const uint32_t code = next_character(&at, end);
        if (code > LAST_OF_LATIN_1 && code != EURO_SIGN && code != OVERLINE)
            return fail(error, "'%s' has the character U+%04X, which no name in a record has",
                        pattern, (unsigned)code);
    }
    return true;
}

// A row with no pattern takes everything, which is a slip unless it follows all the others.
static bool check_row(const struct csv_row *row, bool may_take_the_rest, struct error *error)
{
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        if (strlen(row->cells[i]) > MAX_CELL_LENGTH)
            return fail(error, "a cell has over %d bytes", MAX_CELL_LENGTH);
    for (size_t i = FIRST_PATTERN; i < COLUMN_COUNT; i++)
        if (!check_pattern(row->cells[i], error))
            return false;
    if (!*row->cells[SERVICE])
        return fail(error, "it names no service");
    if (has_pattern(row) || may_take_the_rest)
        return true;
    error_set(error, "it does not say what belongs to %s", row->cells[SERVICE]);
    error_hint(error, "fill in any of " MATCHABLE "; * matches everything");
    return false;
}

static bool store_row(sqlite3_stmt *insert, const struct csv_row *row, struct error *error)
{
    struct value values[COLUMN_COUNT] = {value_string(row->cells[SERVICE])};
    char *globs[COLUMN_COUNT] = {0};
    bool ok = true;
    // A lone * is stored as no pattern, so that it also matches work that has no queue.
    for (size_t i = FIRST_PATTERN; ok && i < COLUMN_COUNT; i++) {
        const char *cell = row->cells[i];
        if (!cell[strspn(cell, "*")])
            continue;
        globs[i] = pattern_glob(cell);
        values[i] = value_string(globs[i]);
        ok = globs[i] || fail_memory(error);
    }
    ok = ok && sql_repeat(insert, (struct parameters){values, COLUMN_COUNT}, NULL, error);
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        sqlite3_free(globs[i]);
    return ok;
}

static bool store_map(sqlite3 *db, const struct csv_file *file, struct error *error)
{
    sqlite3_stmt *insert =
        sql_run(db, "BEGIN IMMEDIATE; DELETE FROM service_map", NO_PARAMETERS, error)
            ? sql_prepare(db,
                          "INSERT INTO service_map (SERVICE, APPLICATION, CONNECTION, USER, QUEUE,"
                          " CHANNEL, QMGR) VALUES (?, ?, ?, ?, ?, ?, ?)",
                          NO_PARAMETERS, error)
            : NULL;
    bool ok = insert;
    for (size_t i = 0; ok && i < file->row_count; i++)
        ok = store_row(insert, &file->rows[i], error);
    sqlite3_finalize(insert);
    return sql_end(db, ok, error);
}

bool load_service_map(sqlite3 *db, const char *path, struct error *error)
{
    struct csv_file file;
    bool ok =
        csv_file_read(path, columns, COLUMN_COUNT, &file, error) &&
        (file.row_count <= MAX_ROWS ||
         fail(error, "%s: it has over %d rows; use * to cover many names in one", path, MAX_ROWS));
    for (size_t i = 0; ok && i < file.row_count; i++) {
        ok = check_row(&file.rows[i], i > 0 && i == file.row_count - 1, error);
        if (!ok)
            csv_explain_row(path, &file.rows[i], error);
    }
    ok = ok && store_map(db, &file, error);
    const struct csv_row *last = ok && file.row_count > 0 ? &file.rows[file.row_count - 1] : NULL;
    if (last && !has_pattern(last))
        warn("%s: row %zu has no pattern, so '%s' gets all the rest; write * if that is meant",
             path, last->number, last->cells[SERVICE]);
    if (ok)
        note("%s: the map of services now has %zu row%s", path, file.row_count,
             plural((int64_t)file.row_count));
    csv_file_free(&file);
    return ok;
}
