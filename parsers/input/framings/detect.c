#include "parsers/input/framings/detect.h"

#include "parsers/input/framings/search.h"
#include "parsers/input/framings/text_mode.h"
#include "parsers/records/parse.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WINDOW_SIZE = 256 * 1024,
    MIB = 1024 * 1024,
    MAX_LOST_START = 16 * MIB,
};

static bool has_sound_record(struct guesser *guesser, const struct view *view, size_t to,
                             enum framing framing)
{
    struct frame_cursor cursor = {
        .framing = framing, .ams_type = guesser->ams_type, .window = view_bytes(view)};
    for (cursor = frame_find(cursor, 0, to); cursor.at < to;
         cursor = frame_find(cursor, cursor.at + 1, to)) {
        struct frame_cursor first = cursor;
        struct record record;
        struct error ignored;
        frame_skip_filler(&first);
        if (frame_take(&first, guesser->joined, &record, &ignored))
            return true;
    }
    return false;
}

// With no run of records to go by, a lone one in a usual framing still makes it a dump.
static bool find_first_records(struct guesser *guesser, const struct view *view, bool is_start,
                               struct guess *guess)
{
    static const enum framing usual[] = {FRAMING_RDW, FRAMING_BDW, FRAMING_RECORD,
                                         FRAMING_FTP_BLOCK, FRAMING_NONE};
    const size_t to = view->is_last ? view_bytes(view).size : WINDOW_SIZE / 2 + RDW_SIZE;
    if ((is_start && guess_stack(guesser, view, PLACE_KNOWN, guess)) ||
        search_through_damage(guesser, view, to, guess))
        return true;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        *guess = (struct guess){.stack.framing = usual[i]};
        if (has_sound_record(guesser, view, to, usual[i]))
            return true;
    }
    return false;
}

static enum content obey_name(struct guesser *guesser, const struct view *view, enum framing named,
                              struct stack *stack, struct error *why)
{
    char seen[128];
    stack_name(stack, seen, sizeof seen);
    const bool is_seen = stack->depth == 0 && stack->framing == named;
    *stack = (struct stack){.framing = named};
    if (is_seen || has_sound_record(guesser, view, view_bytes(view).size, named))
        return CONTENT_DUMP;
    error_set(why, "no record has the framing '%s'", framing_name(named));
    error_hint(why, "it looks like '%s'; leave out --framing", seen);
    return CONTENT_REFUSED;
}

static enum content explain_no_records(const struct stream *stream, const char *fault,
                                       bool saw_header, bool saw_data, struct error *why)
{
    if (fault[0] || saw_header) {
        error_set(why, "%s",
                  fault[0] ? fault : "it has SMF headers, but no whole and sound record");
        error_hint(why, "transfer it again in binary mode");
        return CONTENT_RUINED;
    }
    if (stream->offset > 0 && !saw_data) {
        error_set(why, "it holds nothing but zeros");
        error_hint(why, "transfer it again");
        return CONTENT_ZEROED;
    }
    if (stream->offset == 0)
        error_set(why, "it is empty");
    else if (stream->offset < MAX_LOST_START)
        error_set(why, "not an SMF dump: no SMF record found in it");
    else
        error_set(why, "not an SMF dump: no SMF record found in its first %d MiB",
                  MAX_LOST_START / MIB);
    return CONTENT_FOREIGN;
}

// Windows overlap by half, so that one of them has plenty of records after any damage at the start.
static enum content detect(struct guesser *guesser, struct stream *stream, enum framing named,
                           struct detection *found, struct error *why)
{
    bool saw_header = false;
    bool saw_data = false;
    while (stream->offset < MAX_LOST_START) {
        struct view view = {.levels = {stream_peek(stream, WINDOW_SIZE + 1)}, .is_last = true};
        view_limit(&view, WINDOW_SIZE);
        const struct span bytes = view_bytes(&view);
        const struct span headers = {bytes.data - STREAM_HEADROOM, bytes.size + STREAM_HEADROOM};
        const bool has_header = record_find_header(headers, 0) < headers.size;
        const bool is_start = stream->offset == 0;
        saw_header = saw_header || has_header;
        saw_data = saw_data || !span_is_zero(bytes);

        struct guess guess = {0};
        guesser->bytes_read = stream->offset;
        const bool has_records =
            (has_header || is_start) && find_first_records(guesser, &view, is_start, &guess);
        const bool is_clean = guess.start == bytes.data && guess.trial.ends_the_file;
        if (is_start && !is_clean && text_mode_is_evident(bytes, has_header, why))
            return CONTENT_REFUSED;
        if (has_records) {
            found->stack = guess.stack;
            if (!is_start && !found->lost_start[0])
                snprintf(found->lost_start, sizeof found->lost_start, "no record starts here");
            return found->is_named ? obey_name(guesser, &view, named, &found->stack, why)
                                   : CONTENT_DUMP;
        }

        stream_skip(stream, view.is_last ? bytes.size : WINDOW_SIZE / 2);
        if (view.is_last && stream->fault[0])
            memcpy(found->lost_start, stream->fault, sizeof found->lost_start);
        if (view.is_last && !stream_resume(stream))
            break;
    }
    return explain_no_records(stream, found->lost_start, saw_header, saw_data, why);
}

struct detection detect_dump(struct stream *stream, enum framing named, int ams_type,
                             struct error *why)
{
    struct detection found = {.content = CONTENT_REFUSED, .is_named = named != FRAMING_AUTO};
    struct guesser *guesser = malloc(sizeof *guesser);
    if (!guesser) {
        error_set(why, "out of memory");
        return found;
    }
    guesser_start(guesser, ams_type, false);
    found.content = detect(guesser, stream, named, &found, why);
    free(guesser);
    return found;
}
