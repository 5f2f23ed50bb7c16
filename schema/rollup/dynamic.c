#include "schema/rollup/dynamic.h"

#include "schema/shape.h"

#define HAS_DIGITS(name) "length(" name ") >= 16 AND substr(" name ", -16) NOT GLOB '*[^0-9A-F]*'"

#define PERIOD_SQL "printf('%%04X', ((%s.BEGAN_US + 2208988800000000) >> 36) %+d)"

void append_folded_name(sqlite3_str *sql, const struct field *field, const char *placed)
{
    const char *name = field->column;
    sqlite3_str_appendf(sql, "iif(" HAS_DIGITS("t.\"%w\""), name, name);
    sqlite3_str_appendf(sql,
                        " AND (substr(t.\"%w\", -16, 4) BETWEEN " PERIOD_SQL " AND " PERIOD_SQL
                        " OR t.\"%w\" IN (SELECT NAME FROM dynamic_queues)",
                        name, placed, -DYNAMIC_NEAR_PERIODS, placed, DYNAMIC_NEAR_PERIODS, name);
    // A reply to a dynamic queue on another platform, whose digits are no clock of ours.
    if (field->dimension == DIMENSION_OPEN_NAME)
        sqlite3_str_appendall(sql, " OR (t.OPEN_NAME <> t.BASE_NAME AND t.OPEN_NAME GLOB 'AMQ.*')");
    sqlite3_str_appendf(sql, "), substr(t.\"%w\", -16, -48) || '*', t.\"%w\")", name, name);
}

// The creator's record gives the type of the queue that was made, so a model is told from an alias
// only by not being called one.
bool dynamic_queues_update(sqlite3 *db, int64_t first_record_id, struct error *error)
{
    return sql_run(
        db,
        "INSERT OR IGNORE INTO dynamic_queues SELECT BASE_NAME, OPEN_NAME"
        " FROM packed_wq_totals_view WHERE ROW_ID >= ?1 AND OPEN_NAME NOT IN (BASE_NAME, '')"
        " AND QUEUE NOT IN ('Alias', 'Remote', 'Cluster', 'Topic')"
        " AND " HAS_DIGITS("BASE_NAME"),
        PARAMETERS(value_integer(first_record_id * ROW_IDS_PER_RECORD)), error);
}

bool dynamic_queues_tidy(sqlite3 *db, struct error *error)
{
    return sql_run(db,
                   "DELETE FROM dynamic_queues WHERE NAME NOT IN (SELECT name FROM"
                   " (SELECT BASE_NAME AS name FROM packed_wq_totals"
                   "  UNION ALL SELECT QUEUE FROM packed_qqst_names) WHERE " HAS_DIGITS("name") ")",
                   NO_PARAMETERS, error);
}
