#include "schema/database.h"

#include <criterion/criterion.h>

static sqlite3 *db;
static struct error error;

static void open_at_version_1(void)
{
    cr_assert_eq(sqlite3_open(":memory:", &db), SQLITE_OK);
    cr_assert(sql_run(db, "CREATE TABLE t (a); INSERT INTO t VALUES (7); PRAGMA user_version = 1",
                      NO_PARAMETERS, &error));
}

static void close_database(void)
{
    sqlite3_close(db);
}

static int64_t integer_of(const char *sql)
{
    int64_t result = -1;
    cr_assert(sql_integer(db, sql, NO_PARAMETERS, &result, &error), "%s", error.message);
    return result;
}

TestSuite(migration, .init = open_at_version_1, .fini = close_database);

static const struct embedded steps[] = {
    {"002", "ALTER TABLE t ADD COLUMN b; UPDATE t SET b = a * 2 -- A closing comment."},
    {"003", "UPDATE t SET b = b + 1;"},
    {"004", "UPDATE t SET no_such_column = 1;"},
};

Test(migration, each_step_runs_once_and_in_order)
{
    cr_assert(database_migrate(db, &(struct embedded_set){steps, 1}, NULL, &error));
    cr_assert(database_migrate(db, &(struct embedded_set){steps, 2}, NULL, &error));
    cr_assert(database_migrate(db, &(struct embedded_set){steps, 2}, NULL, &error));
    cr_assert_eq(integer_of("SELECT b FROM t"), 15);
    cr_assert_eq(integer_of("PRAGMA user_version"), 3);
}

Test(migration, a_step_that_fails_undoes_them_all)
{
    cr_assert_not(database_migrate(db, &(struct embedded_set){steps, 3}, NULL, &error));
    cr_assert_eq(integer_of("SELECT count(*) FROM pragma_table_info('t')"), 1);
    cr_assert_eq(integer_of("PRAGMA user_version"), 1);
}
