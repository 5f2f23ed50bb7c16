// Expands a folder into its files.
#include "parsers/base/array.h"
#include "parsers/base/platform.h"
#include "parsers/input/input.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_FOLDER_DEPTH = 16,
    MAX_FOLDERS_AT_ONE_DEPTH = 10000, // Several links in a loop multiply at each level.
};

// Takes over `path`, which is NULL if there was no memory for it.
static bool append(struct input_files *files, char *path, uint64_t size, bool in_folder,
                   struct error *error)
{
    if (!path || !ARRAY_RESERVE(files->items, files->capacity, files->count + 1)) {
        free(path);
        return fail_memory(error);
    }
    files->items[files->count++] = (struct input_file){path, size, in_folder};
    return true;
}

static char *join_path(const char *folder, const char *name)
{
    const size_t size = strlen(folder) + strlen(name) + 2;
    // The separator that the folder is written with, if it does not end in one.
    const char *used = strpbrk(folder, platform_separators);
    const bool is_ended = strchr(platform_separators, folder[strlen(folder) - 1]);
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%.*s%s", folder, !is_ended, used ? used : "/", name);
    return path;
}

// Pipes and devices are left out, as reading one could wait for ever. An entry that cannot be
// examined is kept, so that reading it reports the cause.
static bool add_entry(char *path, struct input_files *files, struct input_files *folders,
                      struct error *error)
{
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return append(files, path, 0, true, error);
    if (S_ISDIR(status.st_mode))
        return append(folders, path, 0, true, error);
    if (S_ISREG(status.st_mode))
        return append(files, path, (uint64_t)status.st_size, true, error);
    free(path);
    return true;
}

// A folder below the top that cannot be opened is kept as a file, which fails by itself.
static bool list_folder(const char *path, bool is_top, struct input_files *files,
                        struct input_files *folders, struct error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return is_top ? fail(error, "%s: %s", path, strerror(errno))
                      : append(files, strdup(path), 0, true, error);
    bool ok = true;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0 || fail(error, "%s: %s", path, strerror(errno));
            break;
        }
        if (entry->d_name[0] != '.')
            ok = add_entry(join_path(path, entry->d_name), files, folders, error);
    }
    closedir(folder);
    return ok;
}

static bool add_tree(struct input_files *files, const char *path, struct error *error)
{
    struct input_files level = {0};
    bool ok = list_folder(path, true, files, &level, error);
    for (int depth = 1; ok && level.count > 0; depth++) {
        struct input_files next = {0};
        for (size_t i = 0; ok && i < level.count; i++) {
            if (depth > MAX_FOLDER_DEPTH || next.count > MAX_FOLDERS_AT_ONE_DEPTH)
                ok = fail(error, "%s: its folders are too many or too deep, or a link makes a loop",
                          path);
            else
                ok = list_folder(level.items[i].path, false, files, &next, error);
        }
        input_files_free(&level);
        level = next;
    }
    input_files_free(&level);
    return ok;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct input_file *)a)->path, ((const struct input_file *)b)->path);
}

bool input_files_add(struct input_files *files, const char *path, struct error *error)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0)
        return append(files, strdup(path), 0, false, error);
    if (!S_ISDIR(status.st_mode))
        return append(files, strdup(path), S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0,
                      false, error);
    const size_t first = files->count;
    if (!add_tree(files, path, error)) {
        while (files->count > first)
            free(files->items[--files->count].path);
        return false;
    }
    if (files->count == first)
        return fail(error, "%s: the folder holds no files", path);
    qsort(files->items + first, files->count - first, sizeof *files->items, compare_paths);
    return true;
}

void input_files_free(struct input_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    *files = (struct input_files){0};
}

uint64_t input_files_size(const struct input_files *files)
{
    uint64_t size = 0;
    for (size_t i = 0; i < files->count; i++)
        size += files->items[i].size;
    return size;
}
