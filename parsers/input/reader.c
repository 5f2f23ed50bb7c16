#include "parsers/input/reader.h"

#include "parsers/input/containers/recognise.h"
#include "parsers/input/containers/wrapped.h"
#include "parsers/input/framings/detect.h"
#include "parsers/input/framings/scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    FORM_SIZE = 256,
};

// The file, or a container that is open.
struct layer {
    struct container container;
    struct stream stream;
    size_t name_length; // Of reader.name, outside this layer.
};

struct reader {
    struct reading *reading;
    const struct input_sink *sink;
    struct stream_status status;
    struct layer layers[1 + MAX_NESTING];
    size_t depth; // Of the innermost layer.
    char name[NAME_SIZE];
    size_t dumps, ruins;
    uint64_t dump_size; // Of the last one.
    struct error why;   // The first ruin, or else the last content that was no dump.
    bool has_lost_dump; // Something that should be a dump is none.
    bool sink_failed;
};

static size_t read_file(struct stream *stream, uint8_t *into, size_t room)
{
    struct reader *reader = stream->source;
    size_t size;
    if (!source_read(reader->reading->source, into, room, &size, reader->status.error))
        stream->status->failed = true;
    else if (reader->sink->progress)
        reader->sink->progress(reader->sink->context, reader->status.file_bytes + size);
    return size;
}

static struct stream *innermost(struct reader *reader)
{
    return &reader->layers[reader->depth].stream;
}

static bool is_in_archive(const struct reader *reader)
{
    for (size_t i = 1; i <= reader->depth; i++)
        if (reader->layers[i].container.next_member)
            return true;
    return false;
}

// The sink's errors are its own: they do not get the file's name.
static bool sink_result(struct reader *reader, bool ok)
{
    reader->sink_failed = !ok && !reader->status.failed;
    return ok;
}

static bool is_checking(const struct reader *reader)
{
    return reader->reading->purpose == PURPOSE_CHECK;
}

static bool start_dump(struct reader *reader, const char *framing)
{
    if (is_checking(reader))
        return true;
    char form[FORM_SIZE];
    size_t length = 0;
    for (size_t i = 1; i <= reader->depth; i++)
        length += (size_t)snprintf(form + length, sizeof form - length, "%s, ",
                                   reader->layers[i].container.name);
    snprintf(form + length, sizeof form - length, "%s", framing);
    return sink_result(reader, reader->sink->dump(reader->sink->context, reader->name, form,
                                                  reader->status.error));
}

static bool report_damage(struct reader *reader, struct damage damage)
{
    return is_checking(reader) ||
           sink_result(reader,
                       reader->sink->damage(reader->sink->context, &damage, reader->status.error));
}

// A member with nothing to save is still damage, beside the archive's other dumps.
static bool report_ruin(struct reader *reader, const struct error *why)
{
    if (reader->ruins++ == 0)
        reader->why = *why;
    reader->dump_size = innermost(reader)->offset;
    return !is_in_archive(reader) ||
           (start_dump(reader, "unreadable") &&
            report_damage(reader, (struct damage){0, reader->dump_size, why->message}));
}

static bool has_ending(const char *name, size_t *length, const char *ending)
{
    const size_t size = strlen(ending);
    if (*length <= size || strncasecmp(name + *length - size, ending, size) != 0)
        return false;
    *length -= size;
    return true;
}

// Other files may be notes or markers, but X.smf, X.smf.gz or an empty X.zip is a failed transfer.
static bool is_named_as_a_dump(const char *path, bool is_empty)
{
    static const char *const packed[] = {".b64", ".xmi", ".trs", ".gz", ".tgz", ".bz2", ".xz",
                                         ".zst", ".Z",   ".zip", ".7z", ".tar", ".pax"};
    const char *name = path;
    for (const char *at = path; *at; at++)
        name = strchr("/\\!", *at) ? at + 1 : name;
    size_t length = strlen(name);
    bool is_packed = false;
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        is_packed |= has_ending(name, &length, packed[i]);
    // macOS adds a hidden ._X.smf to an archive for each X.smf.
    return name[0] != '.' && (has_ending(name, &length, ".smf") || (is_packed && is_empty));
}

static void tell_skipped(const struct reader *reader, const char *reason, bool is_failure)
{
    const struct input_sink *sink = reader->sink;
    void (*tell)(void *, const char *, const char *) = is_failure ? sink->failed : sink->skipped;
    if (tell && !is_checking(reader) && !reader->reading->is_repeated)
        tell(sink->context, reader->name, reason);
}

// `is_zeroed` is a file that was given its size, and then never filled.
static void pass_over(struct reader *reader, const struct error *why, bool is_zeroed)
{
    if (reader->ruins == 0)
        reader->why = *why;
    const bool is_empty = innermost(reader)->offset == 0;
    const bool is_failure = is_zeroed || is_named_as_a_dump(reader->name, is_empty);
    reader->has_lost_dump |= is_failure;
    if (!is_in_archive(reader))
        return;
    if (reader->ruins == 0)
        error_set(&reader->why, "the archive holds no SMF dump");
    tell_skipped(reader, why->message, is_failure);
}

static bool has_checksum(const struct reader *reader)
{
    for (size_t i = 1; i <= reader->depth; i++)
        if (reader->layers[i].container.has_checksum)
            return true;
    return false;
}

static bool check_dump(struct reader *reader)
{
    if (has_checksum(reader)) {
        do
            stream_drain(innermost(reader));
        while (!reader->status.failed && stream_resume(innermost(reader)));
    }
    return !reader->status.failed;
}

// Reports the bytes that were withheld here as a dump of their own, so that what follows them is
// recognised afresh.
static bool pass_withheld(struct reader *reader)
{
    struct stream *stream = innermost(reader);
    reader->dumps++;
    reader->dump_size = stream->withheld;
    const char *reason = stream->fault[0] ? stream->fault : "a checksum is wrong, " NOTHING_IS_KEPT;
    const bool ok = start_dump(reader, "unreadable") &&
                    report_damage(reader, (struct damage){0, stream->withheld, reason});
    stream_resume(stream);
    stream->offset = 0;
    return ok;
}

static bool is_at_withheld(struct stream *stream)
{
    return stream_peek(stream, 1).size == 0 && stream->withheld > 0;
}

static bool read_dump(struct reader *reader)
{
    struct stream *stream = innermost(reader);
    struct input_options options = *reader->reading->options;
    if (reader->depth > 0 && reader->layers[reader->depth].container.frames_records)
        options.framing = FRAMING_AUTO;
    struct error why;
    const struct detection found = detect_dump(stream, options.framing, options.ams_type, &why);
    if (reader->status.failed)
        return false;
    if (found.content == CONTENT_REFUSED) {
        *reader->status.error = why;
        return false;
    }
    if (found.content == CONTENT_RUINED)
        return report_ruin(reader, &why);
    if (found.content == CONTENT_FOREIGN || found.content == CONTENT_ZEROED) {
        pass_over(reader, &why, found.content == CONTENT_ZEROED);
        return true;
    }
    reader->dumps++;
    if (is_checking(reader))
        return check_dump(reader);
    char framings[FORM_SIZE / 2];
    stack_name(&found.stack, framings, sizeof framings);
    const bool ok = start_dump(reader, framings) &&
                    sink_result(reader, scan_dump(stream, &found, options.ams_type, reader->sink));
    reader->dump_size = stream->offset;
    return ok;
}

static bool open_layer(struct reader *reader, const struct container *container)
{
    if (!container->read) {
        error_set(reader->status.error,
                  "reading %s needs libarchive, and this smfq was built without it",
                  container->name);
        error_hint(reader->status.error, "unpack it first, or install libarchive and build again");
        return false;
    }
    if (reader->depth == MAX_NESTING)
        return fail(reader->status.error, "containers are nested more than %d deep", MAX_NESTING);
    struct stream stream = {.read = container->read,
                            .source = calloc(1, container->state_size),
                            .packed = innermost(reader),
                            .status = &reader->status,
                            .spoils = &reader->reading->spoils[reader->depth]};
    stream.spoils->content++;
    if (!stream.source || !stream_open(&stream)) {
        free(stream.source);
        return fail_memory(reader->status.error);
    }
    reader->layers[++reader->depth] = (struct layer){*container, stream, strlen(reader->name)};
    if (container->framing != FRAMING_AUTO)
        wrapped_open(innermost(reader), container->framing);
    else if (container->open)
        container->open(innermost(reader));
    return !reader->status.failed;
}

static void close_layer(struct reader *reader)
{
    struct layer *layer = &reader->layers[reader->depth--];
    if (layer->container.close)
        layer->container.close(&layer->stream);
    free(layer->stream.source);
    stream_close(&layer->stream);
}

// A fault that no dump ran into, such as the checksum after the last member of a tar.gz.
static bool report_late_fault(struct reader *reader)
{
    struct stream *stream = innermost(reader);
    if (!stream->fault[0] || reader->status.failed)
        return !reader->status.failed;
    if (reader->dumps > 0)
        return report_damage(reader, (struct damage){reader->dump_size, 0, stream->fault});
    struct error why;
    error_set(&why, "%s", stream->fault);
    return report_ruin(reader, &why);
}

// Moves an archive to its next file. False at its end, and for any other layer.
static bool next_member(struct reader *reader)
{
    struct layer *layer = &reader->layers[reader->depth];
    if (!layer->container.next_member)
        return false;
    struct stream *stream = &layer->stream;
    stream_start_member(stream);
    reader->name[layer->name_length] = '\0';
    const char *member = layer->container.next_member(stream);
    if (member)
        snprintf(reader->name + layer->name_length, sizeof reader->name - layer->name_length, "!%s",
                 member);
    return member != NULL;
}

// Closes layers until one has another file to give, or only the file itself is left.
static bool find_next_content(struct reader *reader)
{
    while (reader->depth > 0 && !next_member(reader)) {
        const bool was_archive = reader->layers[reader->depth].container.next_member != NULL;
        if (!report_late_fault(reader))
            return false;
        close_layer(reader);
        // An archive stops at its last member, before the checksum of what it is packed in.
        if (was_archive)
            stream_drain(innermost(reader));
        if (is_at_withheld(innermost(reader)))
            break;
        if (reader->depth > 0 && reader->layers[reader->depth].container.next_member &&
            !report_late_fault(reader))
            return false;
    }
    return !reader->status.failed;
}

// Called when the file itself turns out to be a container.
static bool prepare_for_checksums(struct reader *reader)
{
    struct reading *reading = reader->reading;
    if (reading->purpose == PURPOSE_GIVE_IF_BARE)
        reading->purpose = PURPOSE_CHECK;
    return source_keep(reading->source, innermost(reader)->window, reader->status.error);
}

static bool read_content(struct reader *reader)
{
    struct stream *stream = innermost(reader);
    if (is_at_withheld(stream))
        return pass_withheld(reader) && (stream_peek(stream, 1).size > 0 || stream->withheld > 0 ||
                                         find_next_content(reader));
    struct container container;
    if (!container_recognise(stream, &container))
        return read_dump(reader) && find_next_content(reader);
    return (reader->depth > 0 || prepare_for_checksums(reader)) && open_layer(reader, &container) &&
           (!container.next_member || find_next_content(reader));
}

static bool read_layers(struct reader *reader)
{
    do {
        if (!read_content(reader))
            return false;
    } while (reader->depth > 0);
    return true;
}

static bool has_found_spoils(const struct reading *reading)
{
    for (size_t depth = 0; depth < MAX_NESTING; depth++)
        if (reading->spoils[depth].found.count > 0)
            return true;
    return false;
}

// Settles a file that held no dump.
static bool conclude(struct reader *reader)
{
    if (reader->dumps > 0 || is_checking(reader) || has_found_spoils(reader->reading))
        return true;
    if (reader->ruins > 0 || reader->has_lost_dump || !reader->reading->options->may_skip ||
        is_named_as_a_dump(reader->name, false)) {
        *reader->status.error = reader->why;
        return false;
    }
    tell_skipped(reader, reader->why.message, false);
    return true;
}

bool read_once(struct reading *reading, struct error *error)
{
    struct reader reader = {.reading = reading, .sink = reading->sink, .status = {.error = error}};
    snprintf(reader.name, sizeof reader.name, "%s", reading->name);
    error_set(&reader.why, "the archive holds no files");
    struct stream *stream = innermost(&reader);
    *stream = (struct stream){.read = read_file, .source = &reader, .status = &reader.status};

    const bool ok = stream_open(stream) && read_layers(&reader) && conclude(&reader);
    if (!ok && !reader.sink_failed)
        error_prefix(error, reader.name);
    while (reader.depth > 0)
        close_layer(&reader);
    stream_close(stream);
    if (reading->purpose == PURPOSE_GIVE_IF_BARE)
        reading->purpose = PURPOSE_GIVE;
    return ok;
}
