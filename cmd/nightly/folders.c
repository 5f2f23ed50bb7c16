#include "cmd/nightly/folders.h"

#include "cmd/cli/connection.h"
#include "parsers/base/array.h"
#include "parsers/base/platform.h"
#include "queries/engine/select/selection.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_path(struct error *error, const char *verb, const char *path)
{
    return fail(error, "cannot %s %s: %s", verb, path, strerror(errno));
}

static int by_name(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool list(const char *path, bool wants_hidden, struct names *paths, struct error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || fail_path(error, "read", path);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (*name == '.' && (!wants_hidden || !strcmp(name, ".") || !strcmp(name, "..")))
            continue;
        ok = (ARRAY_RESERVE(paths->items, paths->capacity, paths->count + 1) &&
              (paths->items[paths->count++] = sqlite3_mprintf("%s/%s", path, name))) ||
             fail_memory(error);
    }
    closedir(folder);
    if (ok && paths->count > 1)
        qsort(paths->items, paths->count, sizeof *paths->items, by_name);
    return ok;
}

bool list_entries(const char *folder, struct names *paths, struct error *error)
{
    return list(folder, false, paths, error);
}

bool day_of_entry(const char *path, int64_t *day)
{
    struct day_text name;
    struct error ignored;
    snprintf(name.text, sizeof name.text, "%s", strrchr(path, '/') + 1);
    return moment_parse(name.text, false, day, &ignored) &&
           strcmp(day_text(*day).text, name.text) == 0;
}

static bool make_folder(const char *path, struct error *error)
{
    return platform_make_folder(path) || fail_path(error, "make", path);
}

bool take_folders(struct error *error)
{
    static const char lock[] = NIGHTS "/.lock";
    if (!make_folder(INCOMING, error) || !make_folder(NIGHTS, error))
        return false;
    for (int attempts = 0; !platform_hold_lock(lock); attempts++) {
        if (errno != EAGAIN)
            return fail_path(error, "lock", lock);
        if (!wait_for_turn(NULL, attempts))
            return fail(error, "another run of the nightly job is using this folder");
    }
    return true;
}

bool shelve(const char *path, struct error *error)
{
    char shelf[64];
    char target[FILENAME_MAX];
    struct stat status;
    time_t when = time(NULL);
    do {
        struct tm local = {0};
        platform_local_time(when++, &local);
        strftime(shelf, sizeof shelf, LOADED "/%Y-%m-%d-%H%M%S", &local);
        snprintf(target, sizeof target, "%s%s", shelf, strrchr(path, '/'));
    } while (stat(target, &status) == 0);
    return make_folder(LOADED, error) && make_folder(shelf, error) &&
           (platform_move(path, target) || fail_path(error, "move", path));
}

// A link goes at the first attempt, so none is followed.
static bool remove_all(const char *path, struct error *error) // NOLINT(misc-no-recursion)
{
    if (unlink(path) == 0 || rmdir(path) == 0)
        return true;
    if (errno != ENOTEMPTY && errno != EEXIST)
        return fail_path(error, "remove", path);
    struct names inside = {0};
    bool ok = list(path, true, &inside, error);
    for (size_t i = 0; ok && i < inside.count; i++)
        ok = remove_all(inside.items[i], error);
    names_free(&inside);
    return ok && (rmdir(path) == 0 || fail_path(error, "remove", path));
}

bool clear_before(const char *folder, int64_t first_kept, struct error *error)
{
    struct names paths = {0};
    bool ok = list_entries(folder, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        int64_t day;
        if (day_of_entry(paths.items[i], &day) && day < first_kept)
            ok = remove_all(paths.items[i], error);
    }
    names_free(&paths);
    return ok;
}
