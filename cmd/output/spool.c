#include "cmd/output/spool.h"

#include "parsers/base/array.h"
#include "parsers/base/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 1 << 20
};

// A block is records, each after its padded size. The file is blocks, each after its size.
typedef uint64_t length;

bool fail_temporary_file(struct error *error)
{
    const char *folder = getenv(platform_temporary_variable);
    error_set(error, "cannot create a temporary file in %s: %s",
              folder && *folder ? folder : "the system's folder", strerror(errno));
    error_hint(error, "set $%s to a folder that can be written", platform_temporary_variable);
    return false;
}

static bool open_file(struct spool *spool, struct error *error)
{
    char path[FILENAME_MAX];
    if (!platform_temporary_file(path))
        return fail_temporary_file(error);
    spool->file = fopen(path, "w+b");
    const bool ok = spool->file || fail_temporary_file(error);
    if (remove(path) != 0)
        spool->path = strdup(path);
    return ok;
}

static bool flush_block(struct spool *spool, struct error *error)
{
    const length size = spool->used;
    if (!spool->file && !open_file(spool, error))
        return false;
    spool->used = 0;
    return (fwrite(&size, sizeof size, 1, spool->file) == 1 &&
            fwrite(spool->block, 1, (size_t)size, spool->file) == size &&
            fflush(spool->file) == 0) ||
           fail_temporary_file(error);
}

void *spool_add(struct spool *spool, size_t size, struct error *error)
{
    const length padded = (size + sizeof padded - 1) / sizeof padded * sizeof padded;
    const size_t room = sizeof padded + (size_t)padded;
    if (spool->used > 0 && spool->used + room > BLOCK_SIZE && !flush_block(spool, error))
        return NULL;
    if (!ARRAY_RESERVE(spool->block, spool->capacity, spool->used + room)) {
        (void)fail_memory(error);
        return NULL;
    }
    char *at = memset(spool->block + spool->used, 0, room);
    memcpy(at, &padded, sizeof padded);
    spool->used += room;
    return at + sizeof padded;
}

static bool visit_block(char *block, size_t used, bool (*visit)(void *, void *), void *context,
                        struct error *error)
{
    length size;
    for (size_t at = 0; at < used; at += sizeof size + (size_t)size) {
        memcpy(&size, block + at, sizeof size);
        if (!visit(context, block + at + sizeof size))
            return fail_memory(error);
    }
    return true;
}

bool spool_replay(struct spool *spool, bool (*visit)(void *context, void *record), void *context,
                  struct error *error)
{
    if (!spool->file)
        return visit_block(spool->block, spool->used, visit, context, error);
    if (spool->used > 0 && !flush_block(spool, error))
        return false;
    if (fseek(spool->file, 0, SEEK_SET) != 0)
        return fail_temporary_file(error);
    for (length size; fread(&size, sizeof size, 1, spool->file) == 1;) {
        if (size > spool->capacity || fread(spool->block, 1, (size_t)size, spool->file) != size)
            return fail_temporary_file(error);
        if (!visit_block(spool->block, (size_t)size, visit, context, error))
            return false;
    }
    return !ferror(spool->file) || fail_temporary_file(error);
}

void spool_free(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    if (spool->path)
        remove(spool->path);
    free(spool->path);
    free(spool->block);
    *spool = (struct spool){0};
}
