#include "parsers/input/source.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool is_stdin(const char *path)
{
    return strcmp(path, "-") == 0;
}

static const char *path_of(const struct source *source, size_t piece)
{
    return piece == 0 ? source->first : source->later[piece - 1];
}

static const char *shown(const struct source *source, size_t piece)
{
    return is_stdin(path_of(source, piece)) ? "stdin" : path_of(source, piece);
}

static void close_piece(struct source *source)
{
    if (source->file && source->file != stdin)
        fclose(source->file);
    source->file = NULL;
}

static bool open_piece(struct source *source, size_t piece, struct error *error)
{
    const char *path = path_of(source, piece);
    close_piece(source);
    source->piece = piece;
    source->file = is_stdin(path) ? stdin : fopen(path, "rb");
    return source->file || fail(error, "%s: %s", path, strerror(errno));
}

bool source_open(struct source *source, const char *path, char *const *later, size_t later_count,
                 struct error *error)
{
    *source = (struct source){.first = path, .later = later, .later_count = later_count};
    for (size_t piece = 0; piece <= later_count; piece++) {
        const char *name = path_of(source, piece);
        struct stat status = {0};
        if (!is_stdin(name) && stat(name, &status) != 0)
            return fail(error, "%s: %s", name, strerror(errno));
        source->has_pipe |= !S_ISREG(status.st_mode);
    }
    return open_piece(source, 0, error);
}

void source_close(struct source *source)
{
    close_piece(source);
    spool_close(&source->copy);
}

void source_name(const struct source *source, char *name, size_t room)
{
    const size_t count = source->later_count;
    snprintf(name, room, "%s%s%s", shown(source, 0), count ? " to " : "",
             count ? shown(source, count) : "");
}

static bool read_pieces(struct source *source, uint8_t *into, size_t room, size_t *size,
                        struct error *error)
{
    for (;;) {
        *size = fread(into, 1, room, source->file);
        if (ferror(source->file))
            return source->later
                       ? fail(error, "%s: %s", shown(source, source->piece), strerror(errno))
                       : fail(error, "%s", strerror(errno));
        if (*size > 0 || source->piece == source->later_count)
            return true;
        if (!open_piece(source, source->piece + 1, error))
            return false;
    }
}

bool source_read(struct source *source, uint8_t *into, size_t room, size_t *size,
                 struct error *error)
{
    struct spool *copy = &source->copy;
    if (!copy->file)
        return read_pieces(source, into, room, size, error);
    return spool_read(copy, into, room, size, error) &&
           (*size > 0 || (read_pieces(source, into, room, size, error) &&
                          spool_append(copy, (struct span){into, *size}, error)));
}

bool source_keep(struct source *source, struct span so_far, struct error *error)
{
    return !source->has_pipe || source->copy.file ||
           (spool_open(&source->copy, error) && spool_append(&source->copy, so_far, error));
}

bool source_rewind(struct source *source, struct error *error)
{
    if (source->first && !source->has_pipe)
        return open_piece(source, 0, error);
    return fseek(source->has_pipe ? source->copy.file : source->file, 0, SEEK_SET) == 0 ||
           fail(error, "%s", strerror(errno));
}
