#include "cmd/load/summary.h"

#include "cmd/cli/message.h"
#include "cmd/text/utf8.h"

enum {
    PROBLEMS_SHOWN = 10
};

static struct number_text grouped_column(sqlite3_stmt *statement, int column)
{
    return grouped(sqlite3_column_int64(statement, column));
}

// A dump's header and trailer are always passed over, so they are not worth a line.
static bool tell_of_notices(sqlite3 *db, int64_t dump_id, const char *name, bool has_no_mq,
                            struct error *error)
{
    bool ok = true;
    sqlite3_stmt *reasons = sql_prepare(
        db,
        "SELECT REASON, group_concat(kind || ' (' || records || ')', ', ') FROM"
        " (SELECT REASON, SMF_TYPE || iif(REASON = 'not an MQ record' OR SUBTYPE < 0, '',"
        "    '/' || SUBTYPE) AS kind, sum(RECORDS) AS records"
        "  FROM notices WHERE DUMP_ID = ?1 AND (?2 OR SMF_TYPE NOT IN (2, 3))"
        "  GROUP BY REASON, kind ORDER BY SMF_TYPE, SUBTYPE) GROUP BY REASON",
        PARAMETERS(value_integer(dump_id), value_integer(has_no_mq)), error);
    if (has_no_mq)
        warn("%s: it holds no MQ records that smfq decodes; have the dump job select "
             "TYPE(115,116)",
             name);
    while (sql_next(reasons, &ok, error))
        (has_no_mq ? warn : note)("%s: type %s: %s", name, sql_text(reasons, 1),
                                  sql_text(reasons, 0));
    sqlite3_finalize(reasons);
    return ok;
}

static bool tell_of_problems(sqlite3 *db, int64_t dump_id, const char *name, bool *is_damaged,
                             struct error *error)
{
    bool ok = true;
    int64_t count = 0;
    sqlite3_stmt *problems =
        sql_prepare(db, "SELECT BYTE_OFFSET, BYTE_LENGTH, REASON FROM problems WHERE DUMP_ID = ?1",
                    PARAMETERS(value_integer(dump_id)), error);
    while (sql_next(problems, &ok, error)) {
        *is_damaged = true;
        if (sqlite3_column_type(problems, 0) == SQLITE_NULL)
            warn("%s: %s", name, sql_text(problems, 2));
        else if (count++ < PROBLEMS_SHOWN)
            warn("%s: damaged at byte %s (%s bytes skipped): %s", name, sql_text(problems, 0),
                 sql_text(problems, 1), sql_text(problems, 2));
    }
    sqlite3_finalize(problems);
    if (count > PROBLEMS_SHOWN)
        warn("%s: %s damaged stretches in all; table problems lists them", name,
             grouped(count).text);
    if (count > 0)
        warn("%s: the sound records were kept; a good copy, loaded later, adds only the rest",
             name);
    return ok;
}

bool tell_of_load(sqlite3 *db, const struct load_result *result, bool *is_damaged,
                  struct error *error)
{
    bool ok = true;
    sqlite3_stmt *dumps = sql_prepare(
        db,
        "SELECT DUMP_ID, NAME, FORM, RECORDS_READ, RECORDS_STORED, DUPLICATES, PASSED_OVER,"
        " DUMP_ID IN (SELECT DUMP_ID FROM problems) FROM dumps WHERE DUMP_ID BETWEEN ?1 AND ?2",
        PARAMETERS(value_integer(result->first_dump_id), value_integer(result->last_dump_id)),
        error);
    while (sql_next(dumps, &ok, error)) {
        const int64_t id = sqlite3_column_int64(dumps, 0);
        const char *name = sql_text(dumps, 1);
        const int64_t read = sqlite3_column_int64(dumps, 3);
        note("%s (%s): %s record%s read, %s stored, %s skipped as already loaded, %s passed over",
             name, sql_text(dumps, 2), grouped(read).text, plural(read),
             grouped_column(dumps, 4).text, grouped_column(dumps, 5).text,
             grouped_column(dumps, 6).text);
        // In a damaged dump, the MQ records may be just what was lost.
        const bool has_no_mq =
            read == sqlite3_column_int64(dumps, 6) && !sqlite3_column_int(dumps, 7);
        ok = tell_of_notices(db, id, name, has_no_mq, error) &&
             tell_of_problems(db, id, name, is_damaged, error);
    }
    sqlite3_finalize(dumps);
    return ok;
}

static const char file_json[] =
    "WITH own AS (SELECT * FROM dumps WHERE DUMP_ID BETWEEN ?1 AND ?2),"
    " damage AS (SELECT * FROM own JOIN problems USING (DUMP_ID))"
    " SELECT json_object('file', ?3,"
    "  'status', CASE WHEN ?5 NOT NULL THEN 'failed' WHEN count(*) = 0 THEN 'skipped'"
    "    WHEN EXISTS (SELECT 1 FROM damage) THEN 'damaged' ELSE 'loaded' END,"
    "  'error', ?5, 'bytes', ?4,"
    "  'records_read', coalesce(sum(RECORDS_READ), 0),"
    "  'records_stored', coalesce(sum(RECORDS_STORED), 0),"
    "  'duplicates', coalesce(sum(DUPLICATES), 0),"
    "  'passed_over', coalesce(sum(PASSED_OVER), 0),"
    "  'damaged_stretches', (SELECT count(BYTE_OFFSET) FROM damage),"
    "  'damaged_bytes', (SELECT coalesce(sum(BYTE_LENGTH), 0) FROM damage),"
    "  'unplaced', coalesce(sum(UNPLACED), 0),"
    "  'notices', (SELECT json_group_array(json_object('type', SMF_TYPE,"
    "     'subtype', nullif(SUBTYPE, -1), 'records', RECORDS, 'reason', REASON))"
    "    FROM own JOIN notices USING (DUMP_ID))) FROM own";

bool json_summary_add(struct json_summary *summary, sqlite3 *db, const char *path,
                      const struct load_result *result, const struct error *failure,
                      struct error *error)
{
    bool ok = true;
    sqlite3_stmt *statement =
        sql_prepare(db, file_json,
                    PARAMETERS(value_integer(result->first_dump_id),
                               value_integer(failure ? 0 : result->last_dump_id),
                               value_string(path), value_integer((int64_t)result->bytes_read),
                               value_string(failure ? failure->message : NULL)),
                    error);
    if (!summary->files)
        summary->files = sqlite3_str_new(NULL);
    if (sql_next(statement, &ok, error))
        sqlite3_str_appendf(summary->files, "%s%s", sqlite3_str_length(summary->files) ? "," : "",
                            sql_text(statement, 0));
    sqlite3_finalize(statement);
    return ok;
}

#define SUM_OF(name) "'" name "', coalesce(sum(json_extract(value, '$." name "')), 0), "

bool json_summary_print(struct json_summary *summary, sqlite3 *db, int exit_code, double seconds,
                        struct error *error)
{
    char *files = sqlite3_mprintf("[%z]", sqlite3_str_finish(summary->files));
    bool ok = true;
    sqlite3_stmt *statement = sql_prepare(
        db,
        "SELECT json_object('exit_code', ?2, 'seconds', round(?3, 3), " SUM_OF("bytes")
            SUM_OF("records_read") SUM_OF("records_stored") SUM_OF("duplicates")
                SUM_OF("passed_over") SUM_OF("damaged_stretches") SUM_OF("damaged_bytes")
                    SUM_OF("unplaced") "'files', json(?1)) FROM json_each(?1)",
        PARAMETERS(value_string(files), value_integer(exit_code), value_real(seconds)), error);
    if (sql_next(statement, &ok, error)) {
        // A file's name may be in any encoding, and JSON has to be UTF-8.
        const struct value json = sql_column(statement, 0);
        sqlite3_str *line = sqlite3_str_new(NULL);
        append_printable(line, &json);
        char *text = sqlite3_str_finish(line);
        if (text)
            puts(text);
        ok = text || fail_memory(error);
        sqlite3_free(text);
    }
    sqlite3_finalize(statement);
    sqlite3_free(files);
    return ok;
}
