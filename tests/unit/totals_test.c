#include "schema/database.h"
#include "schema/rollup/totals.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define NOON (20000 * DAY_US + 12 * HOUR_US)

static sqlite3 *db;
static struct error error;
static struct row_plan plan;
static struct totals *totals;
static struct row *row;
static int64_t row_id;

static void open_totals(void)
{
    db = database_open(":memory:", ACCESS_CREATE, NULL, NULL, &error);
    cr_assert(db, "%s", error.message);
    row_plan_init(&plan, &wq_table);
    totals = totals_open(db, &plan, &error);
    row = calloc(1, sizeof *row + SHAPE_MAX_FIELDS * sizeof(struct value));
    cr_assert(totals && row);
}

static void close_totals(void)
{
    totals_close(totals);
    sqlite3_close(db);
    free(row);
}

TestSuite(totals, .init = open_totals, .fini = close_totals, .timeout = 30);

static void set(const char *column, struct value value)
{
    row->plain[row_plan_position(&plan, table_field(&wq_table, column))] = value;
}

static void add(int64_t began, int64_t span)
{
    static const struct value header[HEADER_COLUMN_COUNT];
    const struct totalled_row input = {
        ++row_id, NOON, {began, began + span, span, .has_zone = true}, header, .row = row};
    cr_assert(totals_add(totals, &input, &error));
}

static int64_t total(const char *expression)
{
    char sql[128];
    int64_t result = -1;
    sqlite3_snprintf(sizeof sql, sql, "SELECT %s FROM packed_wq_totals", expression);
    cr_assert(totals_flush(totals, &error) && sql_integer(db, sql, NO_PARAMETERS, &result, &error));
    return result;
}

Test(totals, brief_rows_of_one_quarter_hour_merge_as_each_field_says)
{
    for (int64_t i = 1; i <= 3; i++) {
        set("GET_COUNT", value_integer(10 * i));
        set("GET_MIN_MSG_SIZE", i == 1 ? value_null() : value_integer(i));
        add(NOON - i * MINUTE_US, 0);
    }
    cr_assert_eq(total("count(*)"), 1);
    cr_assert_eq(total("GET_COUNT"), 60);
    cr_assert_eq(total("GET_MIN_MSG_SIZE"), 2);
    cr_assert_eq(total("PUT_COUNT IS NULL"), 1);
    cr_assert_eq(total("ENDED_US - BEGAN_US"), 2 * MINUTE_US);
}

Test(totals, other_intervals_and_impossible_values_stay_apart)
{
    add(NOON - HOUR_US, HOUR_US);
    add(NOON - HOUR_US, HOUR_US);
    add(NOON - MINUTE_US, MINUTE_US);
    set("GET_ET_US", value_integer(-1));
    add(NOON - HOUR_US, HOUR_US);
    add(NOON - HOUR_US, HOUR_US);
    cr_assert_eq(total("count(*)"), 4);
    cr_assert_eq(total("sum(IS_APART)"), 2);
}

Test(totals, more_groups_than_memory_holds_lose_nothing)
{
    for (int64_t i = 0; i < 10000; i++) {
        set("PAGESET_ID", value_integer(i % 5000));
        set("GET_COUNT", value_integer(i));
        add(NOON, 0);
    }
    cr_assert_eq(total("sum(GET_COUNT)"), 10000 * 9999 / 2);
    cr_assert_eq(total("count(DISTINCT PAGESET_ID)"), 5000);
}
