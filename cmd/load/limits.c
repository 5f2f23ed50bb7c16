#include "cmd/load/limits.h"

#include "cmd/cli/csv_file.h"
#include "cmd/cli/csv_value.h"
#include "cmd/cli/message.h"
#include "cmd/load/cells.h"
#include "parsers/base/span.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    RESOURCE,
    OBJECT,
    LIMIT,
    QMGR,
    NOTE,
    COLUMN_COUNT,
};

enum {
    QUEUE_DEPTH,
    STRUCTURE_ENTRIES,
    STRUCTURE_ELEMENTS,
    PAGE_SET,
    ACTIVE_LOG,
    RESOURCE_COUNT,
};

enum {
    MAX_ROWS = 10000, // Reports try the rows in turn for each object.
    LONGEST_NAME = 48,
    LAST_PAGE_SET = 99,
};

static const struct csv_column columns[COLUMN_COUNT] = {
    {"resource", true},
    {"object|name", true},
    {"limit|capacity|maximum|max", true},
    {"qmgr|queuemanager|qm", false},
    {"note|notes|comment|comments|description", false},
};

static const struct choice resources[RESOURCE_COUNT] = {
    {"queue depth", "queuedepth|queue|depth|maxdepth|queuemaxdepth"},
    {"structure entries", "structureentries|entries|cfentries|cfstructureentries"},
    {"structure elements", "structureelements|elements|cfelements|cfstructureelements"},
    {"page set", "pageset|pagesets|psid"},
    {"active log", "activelog|activelogs|log|logs"},
};

// The rows wait here, so that they can be put in order and set against each other.
static const char start_sql[] =
    "BEGIN IMMEDIATE; DELETE FROM site_limits;"
    "CREATE TEMP TABLE typed_limits (RESOURCE, OBJECT, QMGR, VALUE, ROW, NAME,"
    " UNIQUE (RESOURCE, OBJECT COLLATE NOCASE, QMGR COLLATE NOCASE))";

// Gives the row that has another limit for the same object, if one has.
static const char insert_sql[] =
    "INSERT INTO typed_limits VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
    " ON CONFLICT DO UPDATE SET ROW = ROW RETURNING iif(VALUE = ?4, NULL, ROW)";

static const char finish_sql[] =
    "INSERT INTO site_limits (RESOURCE, OBJECT, QMGR, VALUE)"
    " SELECT RESOURCE, OBJECT, QMGR, VALUE FROM typed_limits"
    " ORDER BY instr(OBJECT, '*') > 0, length(replace(NAME, '*', '')) DESC, instr(QMGR, '*') > 0,"
    "  length(QMGR) DESC, ROW;"
    "DROP TABLE typed_limits";

// A size is in MB, unless it says otherwise.
static bool read_limit(const char *cell, bool is_size, char delimiter, double *limit,
                       struct error *error)
{
    static const struct {
        const char *names;
        double megabytes;
    } units[] = {{"m|mb|mib", 1}, {"g|gb|gib", 1024}, {"k|kb|kib", 1.0 / 1024}};
    size_t length = strlen(cell);
    double scale = 1;
    for (size_t i = 0; is_size && i < COUNT_OF(units); i++) {
        if (!csv_is_one_of(cell, units[i].names))
            continue;
        scale = units[i].megabytes;
        while (length > 0 && (isalpha((unsigned char)cell[length - 1]) || cell[length - 1] == ' '))
            length--;
    }
    char *number = sqlite3_mprintf("%.*s", (int)length, cell);
    const bool ok = (number || fail_memory(error)) && (*cell || fail(error, "it has no limit")) &&
                    csv_number(number, delimiter, limit, error);
    sqlite3_free(number);
    if (!ok)
        return false;
    *limit *= scale;
    if (strchr(cell, '%') || *limit < 1 || *limit > 1e15)
        return fail(error, "'%s' is no limit, which is a %s of 1 or more", cell,
                    is_size ? "size in MB" : "count");
    if (is_size)
        return true;
    // Beside commas "5.000" reads as five, which nobody would write so.
    const char *point = strrchr(cell, '.');
    if (point && strlen(point) == 4 && *limit < 1000)
        return fail(error, "'%s' is ambiguous: write it with no thousands separator", cell);
    return *limit == (double)(int64_t)*limit || fail(error, "'%s' is not a whole number", cell);
}

static char *object_glob(const char *cell, size_t resource, struct error *error)
{
    if (!*cell && resource != ACTIVE_LOG) {
        error_set(error, "it names no object");
        error_hint(error, "* stands for all of them");
        return NULL;
    }
    if (resource != PAGE_SET || strcmp(cell, "*") == 0)
        return cell_glob(cell, "queue, structure or data set", LONGEST_NAME, error);
    char *end;
    const long number = strtol(cell, &end, 10);
    if (*end || number < 0 || number > LAST_PAGE_SET) {
        error_set(error, "'%s' is not a page set, which is a number from 0 to %d", cell,
                  LAST_PAGE_SET);
        return NULL;
    }
    char *glob = sqlite3_mprintf("%ld", number);
    return glob || fail_memory(error) ? glob : NULL;
}

static bool store_row(sqlite3_stmt *insert, const struct csv_row *row, char delimiter,
                      struct error *error)
{
    const char *const *cells = row->cells;
    size_t resource;
    double limit;
    if (!cell_choice(cells[RESOURCE], "resource", resources, RESOURCE_COUNT, &resource, error) ||
        !read_limit(cells[LIMIT], resource >= PAGE_SET, delimiter, &limit, error))
        return false;
    char *object = object_glob(cells[OBJECT], resource, error);
    char *qmgr = object ? cell_qmgr_glob(cells[QMGR], error) : NULL;
    int64_t other_row = 0;
    const bool ok =
        qmgr &&
        sql_repeat(insert,
                   PARAMETERS(value_string(resources[resource].name), value_string(object),
                              value_string(qmgr), value_real(limit),
                              value_integer((int64_t)row->number), value_string(cells[OBJECT])),
                   &other_row, error);
    sqlite3_free(object);
    sqlite3_free(qmgr);
    return ok && (!other_row || fail(error, "row %lld gives the same object another limit",
                                     (long long)other_row));
}

static bool store_file(sqlite3 *db, const char *path, const struct csv_file *file,
                       struct error *error)
{
    sqlite3_stmt *insert = sql_run(db, start_sql, NO_PARAMETERS, error)
                               ? sql_prepare(db, insert_sql, NO_PARAMETERS, error)
                               : NULL;
    bool ok = insert;
    for (size_t i = 0; ok && i < file->row_count; i++) {
        ok = store_row(insert, &file->rows[i], file->delimiter, error);
        if (!ok)
            csv_explain_row(path, &file->rows[i], error);
    }
    sqlite3_finalize(insert);
    return sql_end(db, ok && sql_run(db, finish_sql, NO_PARAMETERS, error), error);
}

bool load_limits(sqlite3 *db, const char *path, struct error *error)
{
    struct csv_file file;
    const bool ok = csv_file_read(path, columns, COLUMN_COUNT, &file, error) &&
                    (file.row_count <= MAX_ROWS ||
                     fail(error, "%s: it has over %d rows; use * to cover many names in one", path,
                          MAX_ROWS)) &&
                    store_file(db, path, &file, error);
    if (ok)
        note("%s: the database now has %s typed limit%s", path,
             grouped((int64_t)file.row_count).text, plural((int64_t)file.row_count));
    csv_file_free(&file);
    return ok;
}
