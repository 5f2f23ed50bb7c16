#include "queries/engine/select/shortcuts/shortcuts.h"

#include "parsers/base/clock.h"
#include "parsers/base/span.h"
#include "queries/engine/select/shortcuts/functions.h"
#include "schema/packing.h"

static void unpacked_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *pack = (const char *)sqlite3_value_text(arguments[0]);
    if (pack)
        give_value(context, pack_find(pack, (uint16_t)sqlite3_value_int(arguments[1])));
}

static void give_stamp(sqlite3_context *context, sqlite3_value *argument, int length)
{
    const int64_t second = sqlite3_value_int64(argument);
    if (sqlite3_value_type(argument) == SQLITE_NULL ||
        second < moment_of_date((struct date){1, 1, 1}) / SECOND_US ||
        second >= moment_of_date((struct date){10000, 1, 1}) / SECOND_US)
        return;
    char stamp[STAMP_SIZE];
    format_stamp(second * SECOND_US, stamp);
    sqlite3_result_text(context, stamp, length, SQLITE_TRANSIENT);
}

static void datetime_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    give_stamp(context, arguments[0], STAMP_SIZE - 1);
}

static void date_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    give_stamp(context, arguments[0], DATE_LENGTH);
}

bool shortcuts_register(sqlite3 *db, struct error *error)
{
    static const struct {
        const char *name;
        int argument_count;
        void (*run)(sqlite3_context *context, int count, sqlite3_value **arguments);
    } functions[] = {
        {"smfq_unpacked", 2, unpacked_function},
        {"smfq_datetime", 1, datetime_function},
        {"smfq_date", 1, date_function},
        {"smfq_group", 5, group_function},
    };
    // A view that used one would fail in every other client, so it fails here too.
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (sqlite3_create_function(db, functions[i].name, functions[i].argument_count, flags, NULL,
                                    functions[i].run, NULL, NULL))
            return fail_sql(db, error);
    return (sqlite3_create_function(db, "smfq_whole", -1, flags & ~SQLITE_DETERMINISTIC, NULL,
                                    whole_function, NULL, NULL) == SQLITE_OK &&
            table_function_register(db, &members_function) == SQLITE_OK &&
            table_function_register(db, &grouped_function) == SQLITE_OK &&
            table_function_register(db, &pieces_function) == SQLITE_OK) ||
           fail_sql(db, error);
}
