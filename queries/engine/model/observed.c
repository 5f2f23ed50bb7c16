#include "queries/engine/model/observed.h"

#include "queries/engine/select/buckets.h"
#include "queries/engine/select/scan_rows.h"

#include <stdio.h>

const char *const observed_dimensions[OBSERVED_DIMENSION_COUNT] = {
    "period", "report_period", "lpar", "qsg", "qmgr", "member"};

struct observed_name observed_name(const struct table *table, unsigned by)
{
    struct observed_name name;
    snprintf(name.text, sizeof name.text, "time_of_%s_%u", covering_table(table)->name, by);
    return name;
}

bool can_be_idle(const struct table *table)
{
    return table_kind(table)->type == 116 || table == &qqst_table;
}

struct account {
    sqlite3_str *sql;
    const struct reading *reading;
    const struct table *table;
    unsigned by;
    struct observed_name name;
    bool has_statistics;
};

static void append_keys(const struct account *account, const char *opening)
{
    sqlite3_str_appendf(account->sql, "%s_bucket%s", opening,
                        account->table == &coverage_table ? ", _table" : "");
    for (unsigned i = 0; i < OBSERVED_DIMENSION_COUNT; i++)
        if (account->by >> i & 1)
            sqlite3_str_appendf(account->sql, ", %s", observed_dimensions[i]);
}

// Members' clocks differ a little, which should not make their time together any longer.
#define TO_THE_SECOND(moment) "round(" moment " / 1e6) * 1e6"

static void append_stretches(const struct account *account)
{
    sqlite3_str *sql = account->sql;
    const struct reading *reading = account->reading;
    sqlite3_str_appendf(sql, "%s_stretches AS (\n  SELECT ", account->name.text);
    append_bucket_key(sql, &reading->selection,
                      account->by & OBSERVED_BY_PERIOD ? reading->selection.by : (struct bucket){0},
                      account->table);
    sqlite3_str_appendall(sql, " AS _bucket, ");
    for (unsigned i = 0; i < 2; i++) {
        if (!(account->by >> i & 1))
            continue;
        append_bucket_column(sql, reading, account->table,
                             i ? COLUMN_REPORT_PERIOD : COLUMN_PERIOD);
        sqlite3_str_appendf(sql, " AS %s, ", observed_dimensions[i]);
    }
    sqlite3_str_appendf(
        sql,
        "lpar, qsg, qmgr, member, _table, %s AS _is_own, _is_idle, _is_brief,\n    "
        "_began + (_ended - _began) * _first_part AS _since,\n    " TO_THE_SECOND(
            PIECE_ON_FROM) " AS _from, " TO_THE_SECOND(PIECE_ON_TO) " AS _to,\n"
                                                                    "    _on_us * (_last_part - "
                                                                    "_first_part) AS _on\n  FROM ",
        account->has_statistics ? "_table <> 'QMST'" : "1");
    append_covering_rows(sql, reading, account->table, account->has_statistics);
    sqlite3_str_appendall(sql, "),\n");
}

// The latest end among the earlier stretches, so that time which two cover is counted once.
static void append_reach(const struct account *account, const char *rows, const char *also_by,
                         const char *name)
{
    sqlite3_str_appendf(account->sql, ",\n    max(_to) FILTER (WHERE %s) OVER (", rows);
    append_keys(account, "PARTITION BY ");
    sqlite3_str_appendf(account->sql,
                        "%s ORDER BY _from, _to ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
                        " AS %s",
                        also_by, name);
}

#define TIME_OF(rows, reach)                                 \
    "total(_on * iif(" reach " > _from, max(0, _to - " reach \
    ") / max(_to - _from, 1), 1)) FILTER (WHERE " rows ")"
#define EXTENT_OF(rows) \
    "coalesce(max(_to) FILTER (WHERE " rows ") - min(_from) FILTER (WHERE " rows "), 0)"

// Idleness says nothing of a queue manager that never has the trace.
static void append_reaches(const struct account *account)
{
    sqlite3_str *sql = account->sql;
    const char *name = account->name.text;
    const bool counts_idle = account->has_statistics && can_be_idle(account->table);
    sqlite3_str_appendf(sql, "%s_reaches AS (\n  SELECT *", name);
    append_reach(account, "_is_seen", "", "_reach");
    if (account->by & OBSERVED_WITH_COMPLETENESS && account->has_statistics) {
        append_reach(account, "_is_known", ", member", "_known_reach");
        append_reach(account, "1", ", member", "_running_reach");
    }
    sqlite3_str_appendf(sql, "\n  FROM (SELECT *, _is_own%s AS _is_known, _is_own",
                        counts_idle ? " OR _is_idle" : "");
    if (counts_idle)
        sqlite3_str_appendf(
            sql,
            "\n    OR (_is_idle AND member IN (SELECT member FROM %s_stretches WHERE _is_own))",
            name);
    sqlite3_str_appendf(sql, " AS _is_seen FROM %s_stretches)%s),\n", name,
                        account->by & OBSERVED_WITH_COMPLETENESS ? "" : " WHERE _is_seen");
}

// Long tasks that are taken whole may be out of step with the bucket, and brief ones never are.
// Together they cover no more than the bucket or the window, unless either does alone.
static void append_seconds(const struct account *account)
{
    const struct selection *selection = &account->reading->selection;
    const int64_t length = account->by & OBSERVED_BY_PERIOD && bucket_length(selection->by)
                               ? bucket_length(selection->by)
                           : selection->has_from && selection->has_to
                               ? selection->to - selection->from
                               : 0;
    if (length && covering_table(account->table) == &wtid_table)
        sqlite3_str_appendf(account->sql,
                            "min(" TIME_OF("_is_seen", "_reach") ",\n    max(%lld, " EXTENT_OF(
                                "_is_brief") ", " EXTENT_OF("_is_seen AND NOT _is_brief") "))",
                            (long long)length);
    else
        sqlite3_str_appendall(account->sql, TIME_OF("_is_seen", "_reach"));
    sqlite3_str_appendall(account->sql, " / 1e6 AS covered_secs");
}

// It has the columns of time that a source has, so that it can stand for rows of no work.
static void append_totals(const struct account *account)
{
    sqlite3_str *sql = account->sql;
    sqlite3_str_appendf(sql, "%s AS (\n  ", account->name.text);
    append_keys(account, "SELECT ");
    sqlite3_str_appendall(sql, ",\n    ");
    append_seconds(account);
    if (account->by & OBSERVED_WITH_COMPLETENESS)
        sqlite3_str_appendf(sql, ",\n    %s AS complete_pct",
                            account->has_statistics
                                ? "100 * " TIME_OF("_is_known", "_known_reach") "\n    / " TIME_OF(
                                      "1", "_running_reach")
                                : "100");
    sqlite3_str_appendall(sql, ",\n    NULL AS stamp, NULL AS last_stamp, NULL AS covers_to, ");
    append_datetime(sql, &account->reading->selection,
                    "CAST(" EDGE_SECOND("min(_since) FILTER (WHERE _is_seen)") " AS INTEGER)");
    sqlite3_str_appendall(sql, " AS covers_from, ");
    append_bucket_column(sql, account->reading, account->table, COLUMN_PERIOD_STEP);
    sqlite3_str_appendall(sql, " AS period_step, ");
    append_bucket_column(sql, account->reading, account->table, COLUMN_SELECTED_FROM);
    sqlite3_str_appendf(sql, " AS selected_from\n  FROM %s_reaches", account->name.text);
    append_keys(account, " GROUP BY ");
    sqlite3_str_appendall(sql, " HAVING max(_is_seen)),\n");
}

void append_observed(sqlite3_str *sql, const struct reading *reading, const struct table *table,
                     unsigned by)
{
    // An interval's bucket is its own, so no other record can tell of it.
    const bool has_statistics = (can_be_idle(table) || by & OBSERVED_WITH_COMPLETENESS) &&
                                table != &qmst_table && table != &coverage_table &&
                                reading->selection.by.grain != GRAIN_INTERVAL;
    const struct account account = {sql,           reading, table, by, observed_name(table, by),
                                    has_statistics};
    char opening[sizeof account.name.text + 8];
    snprintf(opening, sizeof opening, "%s AS (", account.name.text);
    if (strstr(text_of(sql), opening))
        return;
    append_stretches(&account);
    append_reaches(&account);
    append_totals(&account);
}
