// The CSV files that users type. The first byte says which one the rest is. A file is either taken,
// or refused with its name and with no transaction left open.
#include "cmd/check/settings.h"
#include "cmd/load/calendar.h"
#include "cmd/load/limits.h"
#include "cmd/load/qsg_map.h"
#include "cmd/load/service_map.h"
#include "schema/database.h"
#include "tests/fuzz/target.h"

#include <unistd.h>

static bool take_rules(sqlite3 *db, const char *path, struct error *error)
{
    (void)db;
    struct rulebook rulebook = {0};
    struct csv_file file = {0};
    REQUIRE(rulebook_open(&rulebook, error) && rulebook_close(&rulebook, error));
    const bool ok = read_rule_settings(path, &file, &rulebook, error);
    rulebook_free(&rulebook);
    csv_file_free(&file);
    return ok;
}

static bool (*const takers[])(sqlite3 *db, const char *path, struct error *error) = {
    load_qsg_map, load_service_map, load_calendar, load_limits, take_rules};

static sqlite3 *empty_database(void)
{
    char path[] = "/tmp/smfq-fuzz-XXXXXX";
    struct error error;
    sqlite3 *copy;
    REQUIRE(close(mkstemp(path)) == 0 && sqlite3_open(":memory:", &copy) == SQLITE_OK);
    sqlite3 *db = database_open(path, ACCESS_CREATE, NULL, NULL, &error);
    REQUIRE(db);
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", db, "main");
    REQUIRE(sqlite3_backup_step(backup, -1) == SQLITE_DONE);
    sqlite3_backup_finish(backup);
    sqlite3_close(db);
    remove(path);
    return copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static sqlite3 *db;
    db = db ? db : empty_database();
    if (size == 0)
        return 0;
    FILE *file = tmpfile();
    REQUIRE(file && fwrite(data + 1, 1, size - 1, file) == size - 1 && fflush(file) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    struct error error = {0};
    if (!takers[data[0] % COUNT_OF(takers)](db, path, &error))
        REQUIRE(strstr(error.message, path) == error.message);
    REQUIRE(sqlite3_get_autocommit(db));
    fclose(file);
    return 0;
}
