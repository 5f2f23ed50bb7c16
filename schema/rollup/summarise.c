// A summary's row holds the records whose middles lie in one hour or day, both in local time and in
// UTC. Its own middle then lies there too, so it is selected and bucketed just as they were. A
// record that crosses the edge of one keeps its interval, so that it can still be shared out.
#include "schema/rollup/summarise.h"

#include "schema/history/going.h"
#include "schema/load/membership.h"
#include "schema/rollup/accumulator.h"
#include "schema/rollup/dynamic.h"
#include "schema/structure.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// One table at one grain. In its SQL, `t` is a row of the detail and `r` its record.
struct summary {
    const struct table *table;
    struct store_name name;
    struct shape detail;
    sqlite3_str *select, *keys;
    size_t count;
    struct rolled_column columns[SHAPE_MAX_FIELDS];
    char names[SHAPE_MAX_FIELDS][64];
    const char *types[SHAPE_MAX_FIELDS];
};

#define SELECT(summary, ...) sqlite3_str_appendf((summary)->select, __VA_ARGS__)
#define TEXT_TYPE "TEXT COLLATE RTRIM"
#define MIDDLE "(BEGAN_US + ENDED_US) / 2"

// A name that starts with an underscore is a key that is not stored.
static void declare(struct summary *summary, const char *name, const char *type, enum rollup rollup)
{
    const size_t at = summary->count++;
    assert(at < SHAPE_MAX_FIELDS);
    snprintf(summary->names[at], sizeof summary->names[at], "%s", name);
    summary->types[at] = type;
    summary->columns[at] =
        (struct rolled_column){*name == '_' ? NULL : summary->names[at], .rollup = rollup};
    if (rollup == ROLLUP_KEY || rollup == ROLLUP_SPLIT)
        sqlite3_str_appendf(summary->keys, "%s\"%w\"%s", at ? ", " : "", name,
                            rollup == ROLLUP_KEY ? "" : " <> 0");
}

// Call it when the column's expression has been appended.
static void end_column(struct summary *summary, const char *name, const char *type,
                       enum rollup rollup)
{
    SELECT(summary, " AS \"%w\",\n", name);
    declare(summary, name, type, rollup);
}

void summary_add(struct summary *summary, const char *name, enum rollup rollup, const char *sql,
                 int sql_length)
{
    SELECT(summary, "(%.*s)", sql_length, sql);
    end_column(summary, name, "", rollup);
}

static void add_written(struct summary *summary, const char *name, enum rollup rollup,
                        enum shown shown)
{
    if (summary->detail.is_totals)
        SELECT(summary, "1000000 * strftime('%%s', t.DATE || ' ' || substr(t.%s, 1, 8))",
               rollup == ROLLUP_MIN ? "TIME" : "LAST_TIME");
    else
        SELECT(summary, "r.MOMENT_US");
    end_column(summary, name, TEXT_TYPE, rollup);
    summary->columns[summary->count - 1].shown = shown;
}

static void add_times(struct summary *summary, long long slot)
{
    const bool may_lack_clock =
        summary->table == &coverage_table || table_kind(summary->table)->has_no_clock;
    char zone[1024];
    char span[512];
    snprintf(zone, sizeof zone, "coalesce(ZONE_MINUTES, %s)",
             may_lack_clock ? NEAREST_OFFSET_SQL : "0");
    snprintf(span, sizeof span,
             "iif((BEGAN_US + %lld) / %lld < (ENDED_US - %lld) / %lld"
             " OR (BEGAN_US + %lld - 60000000 * coalesce(ZONE_MINUTES, 0)) / %lld"
             " < (ENDED_US - %lld - 60000000 * coalesce(ZONE_MINUTES, 0)) / %lld, SPAN_US, 0)",
             (long long)JITTER_US, slot, (long long)JITTER_US + 1, slot, (long long)JITTER_US, slot,
             (long long)JITTER_US + 1, slot);
    SELECT(summary, MIDDLE " / %lld", slot);
    end_column(summary, "_slot", NULL, ROLLUP_KEY);
    SELECT(summary, MIDDLE " - 60000000 * %s AS _order,\n", zone);
    SELECT(summary, "(" MIDDLE " - 60000000 * %s) / %lld", zone, slot);
    end_column(summary, "_utc_slot", NULL, ROLLUP_KEY);
    SELECT(summary, "iif(%s, BEGAN_US, 0)", span);
    end_column(summary, "_own_interval", NULL, ROLLUP_KEY);
    add_written(summary, "DATE", ROLLUP_MIN, SHOWN_AS_DATE);
    add_written(summary, "TIME", ROLLUP_MIN, SHOWN_AS_SECOND);
    add_written(summary, "LAST_DATE", ROLLUP_MAX, SHOWN_AS_DATE);
    add_written(summary, "LAST_TIME", ROLLUP_MAX, SHOWN_AS_SECOND);
    SELECT(summary, "BEGAN_US");
    end_column(summary, "BEGAN_US", "INTEGER", ROLLUP_MIN);
    SELECT(summary, "ENDED_US");
    end_column(summary, "ENDED_US", "INTEGER", ROLLUP_MAX);
    SELECT(summary, "%s", span);
    end_column(summary, "SPAN_US", "INTEGER", ROLLUP_KEY);
    SELECT(summary, "%s", zone);
    end_column(summary, "ZONE_MINUTES", "INTEGER", ROLLUP_KEY);
    SELECT(summary, summary->detail.is_totals ? "t.ROW_COUNT" : "1");
    end_column(summary, "ROW_COUNT", "INTEGER", ROLLUP_DEFAULT);
    // The group is not stored, so that a later --qsg-map still applies.
    SELECT(summary, "coalesce(" ROW_QSG_SQL ", '')");
    end_column(summary, "_group", NULL, ROLLUP_KEY);
}

static void add_field(struct summary *summary, const struct field *field, enum rollup rollup)
{
    const char *placed = summary->detail.is_totals ? "t" : "r";
    if (summary->table == &wq_table && field->dimension == DIMENSION_QUEUE) {
        // A queue keeps its name if the service map would take its prefix for something else.
        SELECT(summary, "(SELECT iif(EXISTS (SELECT 1 FROM service_map AS s"
                        " WHERE (t.BASE_NAME GLOB s.QUEUE) <> (folded GLOB s.QUEUE)),"
                        " t.BASE_NAME, folded) FROM (SELECT ");
        append_folded_name(summary->select, field, placed);
        SELECT(summary, " AS folded))");
    } else if (field_names_a_queue(field)) {
        append_folded_name(summary->select, field, placed);
    } else {
        SELECT(summary, "t.\"%w\"", field->column);
    }
    end_column(summary, field->column, field_is_integer(field) ? "INTEGER" : TEXT_TYPE, rollup);
}

static void add_fields(struct summary *summary)
{
    static const enum header_column header_keys[] = {HEADER_LPAR, HEADER_QMGR, HEADER_QSG,
                                                     HEADER_MQ_VERSION, HEADER_UTC_OFFSET};
    const struct table *table = summary->table;
    struct shape shape;
    shape_of_totals(table, &shape);
    for (size_t i = 0; i < COUNT_OF(header_keys); i++)
        add_field(summary, &header_fields[header_keys[i]], ROLLUP_KEY);
    if (table_has_column(table, HEADER_INTERVAL_US))
        add_field(summary, &header_fields[HEADER_INTERVAL_US], ROLLUP_DEFAULT);
    for (size_t i = 0; i < shape.field_count; i++) {
        const struct field *field = shape.fields[i];
        if (field->pack == PACK_NONE &&
            (field_belongs_to(field, table) || field_belongs_to(field, &wtid_table)))
            add_field(summary, field, field->rollup);
    }
    if (table_is_of_tasks(table)) {
        SELECT(summary, "t.IS_APART");
        end_column(summary, "IS_APART", "INTEGER", ROLLUP_KEY);
        SELECT(summary, "iif(t.IS_APART, t.ROW_ID, 0)");
        end_column(summary, "_apart", NULL, ROLLUP_KEY);
    }
    if (table == &wq_table) {
        SELECT(summary, MODEL_SQL);
        end_column(summary, "MODEL_NAME", TEXT_TYPE, ROLLUP_KEY);
    }
}

// Coverage keeps a row for each stretch with no gap, and the time that the stretch really covers.
static void add_stretches(struct summary *summary)
{
    const char *keys = text_of(summary->keys);
    sqlite3_str *rows = summary->select;
    summary->select = sqlite3_str_new(NULL);
    SELECT(summary,
           "SELECT *, max(0, ON_TO_US - max(ON_FROM_US, coalesce(_reach, 0))) AS ON_US,"
           " total(ON_FROM_US > _reach + %lld) OVER (PARTITION BY %s ORDER BY ON_FROM_US)"
           " AS _stretch FROM (SELECT *, max(ON_TO_US) OVER (PARTITION BY %s ORDER BY ON_FROM_US"
           " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS _reach FROM (%s))",
           (long long)JITTER_US, keys, keys, text_of(rows));
    text_free(rows);
    declare(summary, "ON_US", "INTEGER", ROLLUP_DEFAULT);
    declare(summary, "_stretch", NULL, ROLLUP_KEY);
}

static bool plan_summary(struct summary *summary, enum store grain, derive_function *derive)
{
    const struct table *table = summary->table;
    const bool has_totals = table_has_totals(table);
    (has_totals ? shape_of_totals : shape_of_rows)(table, &summary->detail);
    SELECT(summary, "SELECT ");
    add_times(summary, grain == STORE_HOURLY ? HOUR_US : DAY_US);
    add_fields(summary);
    if (!derive(table, summary))
        return false;
    if (table == &coverage_table) {
        SELECT(summary, "t.SPAN_US = 0");
        end_column(summary, "IS_BRIEF", "INTEGER", ROLLUP_KEY);
    }
    append_joined_packs(summary->select, &summary->detail);
    SELECT(summary, " AS _packs FROM \"%w\" AS t%s WHERE ",
           store_name(table, has_totals ? STORE_TOTALS : STORE_ROWS).text,
           has_totals ? "" : " CROSS JOIN records AS r ON r.RECORD_ID = t.RECORD_ID");
    append_is_going(summary->select, &summary->detail);
    if (table == &coverage_table)
        add_stretches(summary);
    return !sqlite3_str_errcode(summary->select) && !sqlite3_str_errcode(summary->keys);
}

static bool create_table(sqlite3 *db, const struct summary *summary, struct error *error)
{
    const char *name = summary->name.text;
    const char *separator = "(";
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "CREATE TABLE \"%w\" ", name);
    for (size_t i = 0; i < summary->count; i++) {
        if (!summary->columns[i].name)
            continue;
        sqlite3_str_appendf(sql, "%s\n  \"%w\" %s", separator, summary->names[i],
                            summary->types[i]);
        separator = ",";
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (summary->detail.has_pack[pack])
            sqlite3_str_appendf(sql, ",\n  %s TEXT", pack_columns[pack]);
    sqlite3_str_appendf(sql, "\n);CREATE INDEX \"%w_by_middle\" ON \"%w\" (%sBEGAN_US + ENDED_US);",
                        name, name, summary->table == &coverage_table ? "TABLE_NAME, " : "");
    if (summary->table == &coverage_table)
        sqlite3_str_appendf(
            sql, "CREATE INDEX \"%w_of_long\" ON \"%w\" (SPAN_US) WHERE " IS_LONG_SQL, name, name);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

static bool add_missing_columns(sqlite3 *db, const struct summary *summary, struct error *error)
{
    const char *name = summary->name.text;
    sqlite3_stmt *find =
        sql_prepare(db, "SELECT 1 FROM pragma_table_info(?1) WHERE name = ?2 COLLATE NOCASE",
                    NO_PARAMETERS, error);
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, ";");
    bool ok = find;
    for (size_t i = 0; ok && i < summary->count; i++) {
        int64_t is_there = !summary->columns[i].name;
        ok = sql_repeat(find, PARAMETERS(value_string(name), value_string(summary->names[i])),
                        &is_there, error);
        if (!is_there)
            sqlite3_str_appendf(sql, "ALTER TABLE \"%w\" ADD COLUMN \"%w\" %s;", name,
                                summary->names[i], summary->types[i]);
    }
    sqlite3_finalize(find);
    if (ok)
        return sql_run_built(db, sql, NO_PARAMETERS, error);
    text_free(sql);
    return false;
}

// The rows come sorted, so each group is whole however many there are.
static bool add_rows(sqlite3 *db, const struct summary *summary, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, "SELECT ");
    for (size_t i = 0; i < summary->count; i++)
        sqlite3_str_appendf(sql, "\"%w\", ", summary->names[i]);
    sqlite3_str_appendf(sql, "_order, _packs FROM (%s) ORDER BY %s", text_of(summary->select),
                        text_of(summary->keys));
    return accumulate(db, summary->name.text, summary->columns, summary->count, summary->table, sql,
                      error);
}

static bool update_summary(sqlite3 *db, const struct table *table, enum store grain,
                           derive_function *derive, bool has_rows, struct error *error)
{
    const struct store_name name = store_name(table, grain);
    const bool exists = database_has_table(db, name.text);
    if (!exists && !has_rows)
        return true;
    struct summary *summary = calloc(1, sizeof *summary);
    if (!summary)
        return fail_memory(error);
    summary->table = table;
    summary->name = name;
    summary->select = sqlite3_str_new(db);
    summary->keys = sqlite3_str_new(db);
    const bool ok = (plan_summary(summary, grain, derive) || fail_memory(error)) &&
                    (exists ? add_missing_columns : create_table)(db, summary, error) &&
                    (!has_rows || add_rows(db, summary, error));
    text_free(summary->select);
    text_free(summary->keys);
    free(summary);
    return ok;
}

static bool has_going_rows(sqlite3 *db, const struct table *table, int64_t *has_rows,
                           struct error *error)
{
    struct shape shape;
    (table_has_totals(table) ? shape_of_totals : shape_of_rows)(table, &shape);
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "SELECT 1 FROM \"%w\" AS t WHERE ", shape.physical_name);
    append_is_going(sql, &shape);
    const bool ok = sql_integer(db, sqlite3_str_value(sql), NO_PARAMETERS, has_rows, error);
    text_free(sql);
    return ok;
}

// A task's identity is among the keys of WQ and WTAS.
static bool update_all(sqlite3 *db, derive_function *derive, bool adds, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i <= TABLE_COUNT; i++) {
        const struct table *table = i < TABLE_COUNT ? tables[i] : &coverage_table;
        int64_t has_rows = 0;
        if (!table_is_mq(table) || table == &wtid_table)
            continue;
        ok = !adds || has_going_rows(db, table, &has_rows, error);
        for (enum store grain = STORE_HOURLY; ok && grain <= STORE_DAILY; grain++)
            ok = update_summary(db, table, grain, derive, has_rows, error);
    }
    return ok;
}

bool summarise_going(sqlite3 *db, derive_function *derive, struct error *error)
{
    return update_all(db, derive, true, error) &&
           sql_run(db, sql_script("summarised"),
                   PARAMETERS(value_integer(JITTER_US), value_integer(ROW_IDS_PER_RECORD)), error);
}

bool summaries_complete(sqlite3 *db, derive_function *derive, struct error *error)
{
    return update_all(db, derive, false, error);
}
