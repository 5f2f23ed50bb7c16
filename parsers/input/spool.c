#include "parsers/input/spool.h"

#include "parsers/base/platform.h"

#include <errno.h>

static bool fail_spool(struct error *error)
{
    error_set(error, "cannot copy it to the temporary folder: %s", strerror(errno));
    error_hint(error, "set $%s to a folder with room for it, or unpack it first",
               platform_temporary_variable);
    return false;
}

bool spool_open(struct spool *spool, struct error *error)
{
    if (platform_temporary_file(spool->path))
        spool->file = fopen(spool->path, "w+b");
    if (!spool->file)
        return fail_spool(error);
    // Where an open file can be removed, nothing is left behind however the program ends.
    if (remove(spool->path) == 0)
        spool->path[0] = '\0';
    return true;
}

bool spool_append(struct spool *spool, struct span bytes, struct error *error)
{
    return (fseek(spool->file, 0, SEEK_END) == 0 &&
            fwrite(bytes.data, 1, bytes.size, spool->file) == bytes.size &&
            fflush(spool->file) == 0) ||
           fail_spool(error);
}

bool spool_read(struct spool *spool, uint8_t *into, size_t room, size_t *size, struct error *error)
{
    *size = fread(into, 1, room, spool->file);
    return !ferror(spool->file) || fail_spool(error);
}

void spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    if (spool->path[0])
        remove(spool->path);
}
