// A summary's row holds the records whose middles lie in one hour or day, both in local time and in
// UTC. Its own middle then lies there too, so it is selected and bucketed just as they were. A
// record that is longer than that keeps its interval, so that it can still be shared out.
#include "queries/engine/history/summarise.h"

#include "queries/engine/history/merging.h"
#include "queries/engine/select/source_sql.h"
#include "schema/packing.h"
#include "schema/structure.h"

// The parts of the statements for one table and grain.
struct summary {
    struct scan scan; // Its SQL is the list of the detail's columns.
    sqlite3_str *definitions, *names, *aggregates, *keys;
};

#define MIDDLE "(BEGAN_US + ENDED_US) / 2"
#define UTC_MIDDLE "(" MIDDLE " - 60000000 * ZONE_MINUTES)"
#define TEXT_TYPE "TEXT COLLATE RTRIM"

static void add_output(struct summary *summary, const char *name, const char *type,
                       const char *form)
{
    const char *comma = sqlite3_str_length(summary->names) ? "," : "";
    sqlite3_str_appendf(summary->definitions, "%s\n  \"%w\" %s", comma, name, type);
    sqlite3_str_appendf(summary->names, "%s\"%w\"", comma, name);
    sqlite3_str_appendall(summary->aggregates, comma);
    sqlite3_str_appendf(summary->aggregates, form, name);
}

// Call it when the column's expression has been appended to the scan.
static void add_column(struct summary *summary, const char *name, const char *type,
                       enum rollup rollup)
{
    static const char *const forms[] = {
        [ROLLUP_DEFAULT] = "sum(\"%w\")",
        [ROLLUP_KEY] = "\"%w\"",
        [ROLLUP_SPLIT] = "sum(\"%w\")",
        [ROLLUP_MAX] = "max(\"%w\")",
        [ROLLUP_MIN] = "min(\"%w\")",
        [ROLLUP_FIRST] = ("earliest(" UTC_MIDDLE ", \"%w\")"),
        [ROLLUP_LAST] = ("latest(" UTC_MIDDLE ", \"%w\")"),
    };
    APPEND(&summary->scan, " AS \"%w\",\n", name);
    add_output(summary, name, type, forms[rollup]);
    if (rollup == ROLLUP_KEY || rollup == ROLLUP_SPLIT)
        sqlite3_str_appendf(summary->keys, rollup == ROLLUP_KEY ? ", \"%w\"" : ", \"%w\" <> 0",
                            name);
}

// A 64-bit sum is taken in floating point, so that one absurd value cannot make it fail.
static void add_field(struct summary *summary, const struct field *field, enum rollup rollup)
{
    struct scan *scan = &summary->scan;
    if (scan->source->table == &wq_table &&
        (field->dimension == DIMENSION_QUEUE || field->dimension == DIMENSION_OPEN_NAME))
        append_dynamic_prefix(scan, field);
    else
        APPEND(scan, "t.\"%w\"%s", field->column,
               rollup_is_sum(rollup) && field->size == 8 ? " * 1.0" : "");
    add_column(summary, field->column, field_is_integer(field) ? "INTEGER" : TEXT_TYPE, rollup);
}

static void add_times(struct summary *summary, int64_t slot)
{
    struct scan *scan = &summary->scan;
    const bool is_totals = scan->store == STORE_TOTALS;
    const char *alias = placement_alias(scan);
    APPEND(scan, "t.DATE || ' ' || t.TIME AS _first, t.DATE || ' ' || t.%s AS _last,\n",
           is_totals ? "LAST_TIME" : "TIME");
    add_output(summary, "DATE", TEXT_TYPE, "substr(min(_first), 1, 10)");
    add_output(summary, "TIME", TEXT_TYPE, "substr(min(_first), 12, 8)");
    add_output(summary, "LAST_DATE", TEXT_TYPE, "substr(max(_last), 1, 10)");
    add_output(summary, "LAST_TIME", TEXT_TYPE, "substr(max(_last), 12, 8)");
    APPEND(scan, "%s.BEGAN_US", alias);
    add_column(summary, "BEGAN_US", "INTEGER", ROLLUP_MIN);
    APPEND(scan, "%s.ENDED_US", alias);
    add_column(summary, "ENDED_US", "INTEGER", ROLLUP_MAX);
    APPEND(scan, "iif(0");
    for (int in_utc = 0; in_utc <= 1; in_utc++)
        APPEND(scan,
               " OR (BEGAN_US - %d * ZONE_MINUTES + %lld) / %lld"
               " < (ENDED_US - %d * ZONE_MINUTES - %lld) / %lld",
               in_utc * 60000000, (long long)JITTER_US, (long long)slot, in_utc * 60000000,
               (long long)JITTER_US + 1, (long long)slot);
    APPEND(scan, ", %s.SPAN_US, 0)", alias);
    add_column(summary, "SPAN_US", "INTEGER", ROLLUP_KEY);
    append_zone(scan);
    add_column(summary, "ZONE_MINUTES", "INTEGER", ROLLUP_KEY);
    APPEND(scan, is_totals ? "t.ROW_COUNT" : "1");
    add_column(summary, "ROW_COUNT", "INTEGER", ROLLUP_DEFAULT);
    // The group is not stored, so that a later --qsg-map still applies.
    append_dimension(scan, DIMENSION_QSG);
    APPEND(scan, " AS _group,\n");
    sqlite3_str_appendf(summary->keys,
                        ", " MIDDLE " / %lld, " UTC_MIDDLE
                        " / %lld, iif(SPAN_US, BEGAN_US, 0), _group",
                        (long long)slot, (long long)slot);
}

static void add_fields(struct summary *summary, const struct source_columns *columns)
{
    static const enum header_column header_keys[] = {HEADER_LPAR, HEADER_QMGR, HEADER_QSG,
                                                     HEADER_MQ_VERSION, HEADER_UTC_OFFSET};
    const struct table *table = summary->scan.source->table;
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
    for (const struct source_column *column = columns->at; column < columns->at + columns->count;
         column++) {
        if (column->origin != ORIGIN_DERIVED)
            continue;
        append_stored_column(&summary->scan, column);
        add_column(summary, column->name, "", column->rollup);
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++) {
        char form[64];
        if (!shape.has_pack[pack])
            continue;
        APPEND(&summary->scan, "t.%s,\n", pack_columns[pack]);
        add_output(
            summary, pack_columns[pack], "TEXT",
            sqlite3_snprintf(sizeof form, form, "merged_pack(%d, %%s)", (int)table_index(table)));
    }
}

static void add_task_columns(struct summary *summary)
{
    struct scan *scan = &summary->scan;
    APPEND(scan, "iif(t.IS_APART, t.ROW_ID, 0) AS _apart, t.IS_APART");
    add_column(summary, "IS_APART", "INTEGER", ROLLUP_KEY);
    sqlite3_str_appendall(summary->keys, ", _apart");
    if (scan->source->table == &wq_table) {
        append_model(scan);
        add_column(summary, "MODEL_NAME", TEXT_TYPE, ROLLUP_KEY);
    }
}

// Coverage keeps a row for each stretch with no gap, and the time that the stretch really covers.
static char *with_stretches(struct summary *summary, char *rows)
{
    const char *keys = text_of(summary->keys);
    char *stretches = sqlite3_mprintf(
        "SELECT *, max(0, ON_TO_US - max(ON_FROM_US, coalesce(_reach, 0))) AS ON_US,"
        " total(ON_FROM_US > _reach + %lld) OVER (PARTITION BY %s ORDER BY ON_FROM_US) AS _stretch"
        " FROM (SELECT *, max(ON_TO_US) OVER (PARTITION BY %s ORDER BY ON_FROM_US"
        " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS _reach FROM (%z))",
        (long long)JITTER_US, keys, keys, rows);
    add_output(summary, "ON_US", "INTEGER", "sum(%s)");
    sqlite3_str_appendall(summary->keys, ", _stretch");
    return stretches;
}

static char *detail_rows(struct summary *summary)
{
    struct scan *scan = &summary->scan;
    sqlite3_str *columns = scan->sql;
    scan->sql = sqlite3_str_new(NULL);
    APPEND(scan, " WHERE %s.SPAN_US IS NOT NULL", placement_alias(scan));
    append_time_conditions(scan);
    char *conditions = sqlite3_str_finish(scan->sql);
    scan->sql = columns;
    APPEND(scan, "0");
    append_from(scan);
    char *rows = conditions ? sqlite3_mprintf("SELECT %s%z", text_of(columns), conditions) : NULL;
    return scan->source->table == &coverage_table ? with_stretches(summary, rows) : rows;
}

static bool summarise_table(sqlite3 *db, const struct table *table, enum store grain,
                            const struct selection *old, struct error *error)
{
    const bool has_totals = table_has_totals(table);
    const struct source source = {.table = table, .kind = has_totals ? SOURCE_TOTALS : SOURCE_ROWS};
    const struct store_name name = store_name(table, grain);
    struct source_columns *columns = source_columns_of(&source);
    if (!columns)
        return fail_memory(error);
    struct summary summary = {
        {sqlite3_str_new(db), &source, old, .store = has_totals ? STORE_TOTALS : STORE_ROWS},
        sqlite3_str_new(db),
        sqlite3_str_new(db),
        sqlite3_str_new(db),
        sqlite3_str_new(db)};
    sqlite3_str_appendall(summary.keys, "''");
    add_times(&summary, grain == STORE_HOURLY ? HOUR_US : DAY_US);
    add_fields(&summary, columns);
    if (table_is_of_tasks(table))
        add_task_columns(&summary);
    if (table == &coverage_table) {
        APPEND(&summary.scan, "t.SPAN_US = 0");
        add_column(&summary, "IS_BRIEF", "INTEGER", ROLLUP_KEY);
    }
    char *rows = detail_rows(&summary);
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(
        sql,
        "CREATE TABLE IF NOT EXISTS \"%w\" (%s\n);"
        "CREATE INDEX IF NOT EXISTS \"%w_by_middle\" ON \"%w\" (%sBEGAN_US + ENDED_US);"
        "INSERT INTO \"%w\" (%s) SELECT %s FROM (%z) GROUP BY %s",
        name.text, text_of(summary.definitions), name.text, name.text,
        table == &coverage_table ? "TABLE_NAME, " : "", name.text, text_of(summary.names),
        text_of(summary.aggregates), rows, text_of(summary.keys));
    if (table == &coverage_table)
        sqlite3_str_appendf(
            sql,
            ";CREATE INDEX IF NOT EXISTS \"%w_of_long\" ON \"%w\" (SPAN_US) WHERE " IS_LONG_SQL,
            name.text, name.text);
    text_free(summary.scan.sql);
    text_free(summary.definitions);
    text_free(summary.names);
    text_free(summary.aggregates);
    text_free(summary.keys);
    source_columns_free(columns);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

// A task's identity is among the keys of WQ and WTAS. Other products' records have no reports.
static bool is_summarised(const struct table *table)
{
    return table_is_mq(table) && table != &wtid_table;
}

// A gap ends a stretch, so that a late dump can still fill it.
static const char stretches_sql[] =
    "INSERT OR IGNORE INTO summarised SELECT LPAR, QMGR, TABLE_NAME, DATE, min(TIME), "
    "max(LAST_TIME)"
    " FROM (SELECT *, total(follows_gap) OVER (PARTITION BY DATE, LPAR, QMGR, TABLE_NAME"
    "  ORDER BY TIME) AS stretch"
    " FROM (SELECT DATE, LPAR, QMGR, TABLE_NAME, TIME, LAST_TIME,"
    "  ON_FROM_US > ?2 + max(ON_TO_US) OVER (PARTITION BY DATE, LPAR, QMGR, TABLE_NAME"
    "  ORDER BY TIME ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS follows_gap"
    " FROM coverage WHERE DATE < date(?1)))"
    " GROUP BY DATE, LPAR, QMGR, TABLE_NAME, stretch";

bool summarise_before(sqlite3 *db, int64_t moment, struct error *error)
{
    const struct selection old = {.has_to = true, .to = moment, .written = true};
    char day[STAMP_SIZE];
    format_stamp(moment, day);
    bool ok = add_merging_functions(db, error);
    for (size_t i = 0; ok && i <= TABLE_COUNT; i++) {
        const struct table *table = i < TABLE_COUNT ? tables[i] : &coverage_table;
        int64_t has_rows = 0;
        ok =
            sql_integer(db,
                        "SELECT 1 FROM coverage INDEXED BY coverage_by_time WHERE DATE < date(?1) "
                        "AND ?2 IN (TABLE_NAME, 'coverage')",
                        PARAMETERS(value_string(day), value_string(table->name)), &has_rows, error);
        for (enum store grain = STORE_HOURLY;
             ok && has_rows && is_summarised(table) && grain <= STORE_DAILY; grain++)
            ok = summarise_table(db, table, grain, &old, error);
    }
    return ok && sql_run(db, stretches_sql, PARAMETERS(value_string(day), value_integer(JITTER_US)),
                         error);
}

// A record that was written just after midnight is summarised in the day before. Once that day has
// gone, the record can be loaded again.
static const char forget_sql[] =
    "DELETE FROM summarised WHERE DATE < date(?1 / 1000000, 'unixepoch');"
    "UPDATE OR REPLACE summarised AS s SET FIRST_TIME = max(FIRST_TIME, coalesce("
    " (SELECT min(TIME) FROM daily_coverage AS c"
    "  WHERE c.TABLE_NAME = s.TABLE_NAME AND BEGAN_US + ENDED_US < 2 * (?1 + 86400000000)"
    "  AND (c.LPAR, c.QMGR, c.DATE) = (s.LPAR, s.QMGR, s.DATE)), '25'))"
    " WHERE DATE = date(?1 / 1000000, 'unixepoch');"
    "DELETE FROM summarised WHERE FIRST_TIME > LAST_TIME";

bool drop_summaries_before(sqlite3 *db, int64_t moment, bool daily_too, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, ";");
    for (enum store grain = STORE_HOURLY; grain <= (daily_too ? STORE_DAILY : STORE_HOURLY);
         grain++) {
        const bool has_coverage = database_has_table(db, store_name(&coverage_table, grain).text);
        for (size_t i = 0; has_coverage && i < TABLE_COUNT; i++) {
            sqlite3_str_appendf(
                sql, "DELETE FROM \"%w\" WHERE TABLE_NAME = %Q AND BEGAN_US + ENDED_US < 2 * ?1;",
                store_name(&coverage_table, grain).text, tables[i]->name);
            if (database_has_table(db, store_name(tables[i], grain).text))
                sqlite3_str_appendf(sql, "DELETE FROM \"%w\" WHERE BEGAN_US + ENDED_US < 2 * ?1;",
                                    store_name(tables[i], grain).text);
        }
    }
    if (daily_too && database_has_table(db, store_name(&coverage_table, STORE_DAILY).text))
        sqlite3_str_appendall(sql, forget_sql);
    return sql_run_built(db, sql, PARAMETERS(value_integer(moment)), error);
}
