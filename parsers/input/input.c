// A checksum comes after the bytes that it covers. So a file in which one fails is read again, and
// this time those bytes are withheld.
#include "parsers/input/input.h"

#include "parsers/input/reader.h"

static bool settle(struct reading *reading)
{
    return spoils_settle(reading->spoils, MAX_NESTING);
}

static bool read_again(struct reading *reading, enum purpose purpose, struct error *error)
{
    reading->purpose = purpose;
    return source_rewind(reading->source, error) && read_once(reading, error);
}

static bool fail_changed(const struct reading *reading, struct error *error)
{
    return fail(error, "%s: it changed while it was being read", reading->name);
}

static bool read_until_sound(struct reading *reading, struct error *error)
{
    const struct input_sink *sink = reading->sink;
    reading->purpose = sink->restart ? PURPOSE_GIVE : PURPOSE_GIVE_IF_BARE;
    if (!read_once(reading, error))
        return false;
    bool is_settled = settle(reading);
    reading->is_repeated = reading->purpose == PURPOSE_GIVE;
    if (reading->is_repeated && is_settled)
        return true;
    if (reading->is_repeated && !sink->restart(sink->context, error))
        return false;
    // Each check settles one more depth.
    for (int checks = 0; !is_settled; checks++) {
        if (checks > MAX_NESTING)
            return fail_changed(reading, error);
        if (!read_again(reading, PURPOSE_CHECK, error))
            return false;
        is_settled = settle(reading);
    }
    return read_again(reading, PURPOSE_GIVE, error) &&
           (settle(reading) || fail_changed(reading, error));
}

static bool read_source(struct source *source, const char *name,
                        const struct input_options *options, const struct input_sink *sink,
                        struct error *error)
{
    struct reading reading = {.source = source, .name = name, .options = options, .sink = sink};
    const bool ok = read_until_sound(&reading, error);
    for (size_t depth = 0; depth < MAX_NESTING; depth++)
        spoils_free(&reading.spoils[depth]);
    return ok;
}

bool input_read_file(FILE *file, const char *name, const struct input_options *options,
                     const struct input_sink *sink, struct error *error)
{
    return read_source(&(struct source){.file = file}, name, options, sink, error);
}

bool input_read(const char *path, const struct input_options *options,
                const struct input_sink *sink, struct error *error)
{
    struct source source;
    char name[NAME_SIZE];
    if (!source_open(&source, path, options->later_pieces, options->later_piece_count, error))
        return false;
    source_name(&source, name, sizeof name);
    const bool ok = read_source(&source, name, options, sink, error);
    source_close(&source);
    return ok;
}
