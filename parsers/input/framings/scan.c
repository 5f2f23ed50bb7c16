#include "parsers/input/framings/scan.h"

#include "parsers/input/framings/ending.h"
#include "parsers/input/framings/padding.h"
#include "parsers/input/framings/piece.h"
#include "parsers/input/framings/search.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    // Room for a record, and for one that starts at its last byte.
    LOOKAHEAD = 2 * MAX_FRAME_SIZE + 1024,
    WRAPPED_LOOKAHEAD = STREAM_MAX_PEEK / 2,
    SEARCH_STEP = 32 * 1024,
    LONGEST_SLICE = 64 * 1024,
    ZERO_RUN = 16,
    ZEROS_IN_PREFIXES = 16,
};

static const char unfinished_block[] = "cut short: the last block is unfinished";

struct scanner {
    struct stream *stream;
    const struct input_sink *sink;
    struct view view; // It starts where the stream does.
    struct frame_cursor cursor;
    bool is_searching;
    uint64_t next_guess;  // The stack is reconsidered only once at each offset.
    uint64_t doubt_until; // Up to here, the view could be inside a wrapper that damage has hidden.
    enum dump_part part;
    bool awaits_end_mark; // Of FTP, which ends a file that it has sent whole.
    bool in_damage;
    uint64_t damage_start;
    char reason[FAULT_SIZE];
    struct error why; // Of the last record that was refused.
    uint8_t joined[RECORD_MAX_SIZE];
    struct guesser guesser;
    uint8_t unwrapped[MAX_WRAPPERS][STREAM_HEADROOM + STREAM_MAX_PEEK];
};

static void rebuild_view(struct scanner *scanner)
{
    struct view *view = &scanner->view;
    const size_t depth = view->stack.depth;
    view->stack.depth = 0;
    view->levels[0] = stream_peek(scanner->stream, depth ? STREAM_MAX_PEEK : LOOKAHEAD);
    view->is_last = scanner->stream->ended;
    if (depth)
        view_limit(view, STREAM_MAX_PEEK);
    for (size_t level = 0; level < depth; level++)
        view_unwrap(view, view->stack.wrappers[level], scanner->unwrapped[level] + STREAM_HEADROOM);
    scanner->cursor.window = view_bytes(view);
}

static void advance(struct scanner *scanner, size_t size)
{
    struct view *view = &scanner->view;
    struct frame_cursor *cursor = &scanner->cursor;
    view_move(view, size);
    stream_skip(scanner->stream, (size_t)(view->levels[0].data - scanner->stream->window.data));
    scanner->guesser.bytes_read = scanner->stream->offset;
    cursor->window = view_bytes(view);
    cursor->at = 0;
    cursor->knows_block = cursor->knows_block && cursor->block_end >= size;
    cursor->block_end = cursor->knows_block ? cursor->block_end - size : 0;
    if (view->levels[0].size < (view->stack.depth ? WRAPPED_LOOKAHEAD : LOOKAHEAD) &&
        !view->is_last)
        rebuild_view(scanner);
}

// Adjacent damage is one report, with the first reason.
static void begin_damage(struct scanner *scanner, uint64_t offset, const char *reason)
{
    if (scanner->in_damage)
        return;
    scanner->in_damage = true;
    scanner->damage_start = offset;
    snprintf(scanner->reason, sizeof scanner->reason, "%.*s", FAULT_SIZE - 1, reason);
}

static bool end_damage(struct scanner *scanner, uint64_t offset)
{
    scanner->in_damage = false;
    const struct damage damage = {scanner->damage_start, offset - scanner->damage_start,
                                  scanner->reason};
    return scanner->sink->damage(scanner->sink->context, &damage, scanner->stream->status->error);
}

static void begin_search(struct scanner *scanner)
{
    scanner->is_searching = true;
    scanner->cursor.knows_block = false;
    scanner->cursor.block_end = 0;
}

static void keep_wrappers(struct scanner *scanner, size_t count)
{
    scanner->view.stack.depth = count;
    scanner->doubt_until = scanner->stream->offset + LONGEST_SLICE;
    rebuild_view(scanner);
}

static void adopt(struct scanner *scanner, const struct guess *guess)
{
    stream_skip(scanner->stream, (size_t)(guess->start - scanner->stream->window.data));
    if (guess->cuts_a_wrapper)
        begin_damage(scanner, scanner->stream->offset, unfinished_block);
    scanner->view.stack = guess->stack;
    scanner->cursor = (struct frame_cursor){.framing = guess->stack.framing,
                                            .ams_type = scanner->guesser.ams_type,
                                            .knows_block = guess->bdw_is_due};
    rebuild_view(scanner);
}

// Whether another stack reads better from here, and has been taken.
static bool reconsider(struct scanner *scanner, bool has_record)
{
    struct guess guess;
    if (scanner->stream->offset < scanner->next_guess)
        return false;
    scanner->next_guess = scanner->stream->offset + 1;
    if (!guess_stack(&scanner->guesser, &scanner->view, PLACE_KNOWN, &guess) || guess.is_present ||
        (has_record && guess.cuts_a_wrapper))
        return false;
    // One record that looks whole in another stack may be one that is cut in this.
    const bool adds_a_sure_wrapper =
        guess.stack.depth > scanner->view.stack.depth && !guess.doubts &&
        (guess.stack.framing != FRAMING_NONE || guess.trial.ends_the_file);
    const size_t needed = guess.stack.framing == FRAMING_NONE ? TWO_CHAINED_RECORDS : TWO_RECORDS;
    if (frame_probe(&scanner->cursor) && guess.trial.sure_score < needed &&
        !guess.trial.starts_a_dump && !adds_a_sure_wrapper)
        return false;
    adopt(scanner, &guess);
    return true;
}

// Padding ends a file, or comes before the header of one that was joined to it.
static bool skip_padding(struct scanner *scanner)
{
    const struct span bytes = scanner->cursor.window;
    const size_t size = padding_size(bytes);
    if (scanner->in_damage || size == 0 || scanner->cursor.block_end > 0)
        return false;
    if (span_is_zero(span_sub(bytes, 0, size / 2)) &&
        !zeros_are_padding(size, scanner->stream->offset + size, scanner->part, size == bytes.size))
        return false;
    if (size == bytes.size) {
        const bool is_end = scanner->view.is_last && !scanner->stream->fault[0];
        if (is_end)
            advance(scanner, size);
        return is_end;
    }
    struct guess best = {0};
    for (size_t at = size > ZEROS_IN_PREFIXES ? size - ZEROS_IN_PREFIXES : 1; at <= size; at++) {
        const struct view after = view_from(&scanner->view, at);
        struct guess guess;
        if (guess_stack(&scanner->guesser, &after, PLACE_KNOWN, &guess) &&
            guess_compare(&guess, &best) > 0)
            best = guess;
    }
    if (!best.trial.starts_a_dump || scanner->stream->offset == 0)
        return false;
    adopt(scanner, &best);
    return true;
}

static void refuse(struct scanner *scanner)
{
    const struct span head = span_sub(scanner->cursor.window, 0, ZERO_RUN);
    begin_damage(scanner, scanner->stream->offset,
                 head.data && span_is_zero(head) ? "the bytes are zeroed" : scanner->why.message);
    const size_t size = refused_size(&scanner->cursor);
    begin_search(scanner);
    advance(scanner, size);
}

static bool deliver(struct scanner *scanner, struct ending *ending, uint64_t filler_offset)
{
    if ((scanner->in_damage && !end_damage(scanner, filler_offset)) ||
        !scanner->sink->record(scanner->sink->context, ending->record, scanner->stream->offset,
                               scanner->stream->status->error))
        return false;
    scanner->part = dump_part_after(scanner->part, ending->record);
    scanner->awaits_end_mark =
        !ending->next.met_end_mark && !ending->next.ends_the_file &&
        (ending->next.framing == FRAMING_FTP_RECORD || ending->next.framing == FRAMING_FTP_BLOCK);
    const struct span body = span_from(ending->record->bytes, RDW_SIZE);
    ending->has_met_escape =
        !ending->has_sequel && (ending->has_met_escape || find_ftp_escape(body));
    if (!ending->has_sequel) {
        scanner->cursor = ending->next;
        advance(scanner, ending->next.at);
        return true;
    }
    adopt(scanner, &ending->sequel);
    if (ending->next.block_end > ending->next.at)
        begin_damage(scanner, scanner->stream->offset, unfinished_block);
    return true;
}

// Reads the record at the start of the view, or notes that there is none.
static bool read_next(struct scanner *scanner, struct ending *ending)
{
    const uint64_t filler_offset = scanner->stream->offset;
    if (scanner->cursor.framing != FRAMING_RDW || scanner->view.stack.depth > 0) {
        if ((frame_block_is_unfilled(&scanner->cursor) ||
             view_may_leave_a_wrapper(&scanner->view)) &&
            reconsider(scanner, true))
            return true;
        frame_skip_filler(&scanner->cursor);
        if (scanner->cursor.at > 0)
            advance(scanner, scanner->cursor.at);
        if (scanner->cursor.window.size == 0)
            return true;
    }
    struct record record;
    ending->record = &record;
    ending->next = scanner->cursor;
    const bool is_taken = frame_take(&ending->next, scanner->joined, &record, &scanner->why);
    ending->follower = is_taken ? frame_probe(&ending->next) : FRAME_NOTHING;
    ending->ends_in_fault = scanner->stream->fault[0];
    ending->is_after_damage = scanner->stream->offset < scanner->doubt_until;
    ending->has_sequel = false;
    const bool is_chained = is_taken && ending_is_chained(ending);
    if (is_taken && !is_chained)
        ending_find_sequel(ending);
    const bool is_settled = ending->has_sequel
                                ? ending->sequel.doubts == 0 && has_sure_length(&record)
                                : is_chained && !has_odd_length(&record);
    if (!is_settled && reconsider(scanner, is_taken))
        return true;
    if (is_taken && ending_is_sound(ending, &scanner->why))
        return deliver(scanner, ending, filler_offset);
    if (is_taken || !skip_padding(scanner))
        refuse(scanner);
    return true;
}

// A wrapper that was cut would go on to take false prefixes out of whatever follows it.
static bool drop_doubtful_wrappers(struct scanner *scanner)
{
    for (size_t level = 0; level < scanner->view.stack.depth; level++) {
        if (!view_bears_out(&scanner->view, level)) {
            keep_wrappers(scanner, level);
            return true;
        }
    }
    return false;
}

// Goes one step towards the next record.
static void search(struct scanner *scanner)
{
    if (drop_doubtful_wrappers(scanner))
        return;
    const size_t size = scanner->cursor.window.size;
    const size_t to = size < SEARCH_STEP ? size : SEARCH_STEP;
    struct guess guess;
    if (!search_through_damage(&scanner->guesser, &scanner->view, to, &guess)) {
        advance(scanner, to);
        return;
    }
    const struct view there = view_from(&scanner->view, guess.at);
    for (size_t level = 0; level < there.stack.depth; level++) {
        if (!view_bears_out(&there, level)) {
            advance(scanner, guess.at);
            keep_wrappers(scanner, level);
            return;
        }
    }
    adopt(scanner, &guess);
    scanner->is_searching = false;
    // The start of a wrapper is not lost in just a few bytes.
    if (guess.trial.starts_a_dump)
        scanner->doubt_until = 0;
    else if (scanner->stream->offset - scanner->damage_start > MAX_SHIFT)
        scanner->doubt_until = scanner->stream->offset + LONGEST_SLICE;
}

// Reads up to the end of the stream or its next fault.
static bool scan_stretch(struct scanner *scanner)
{
    struct stream *stream = scanner->stream;
    struct ending ending = {.guesser = &scanner->guesser, .view = &scanner->view};
    rebuild_view(scanner);
    if (!scanner->is_searching)
        reconsider(scanner, false);
    while (!stream->status->failed) {
        if (scanner->cursor.window.size == 0) {
            advance(scanner, 0);
            if (scanner->view.levels[0].size == 0)
                break;
            if (scanner->cursor.window.size == 0)
                keep_wrappers(scanner, 0);
        } else if (scanner->is_searching) {
            search(scanner);
        } else if (!read_next(scanner, &ending)) {
            return false;
        }
    }
    if (scanner->cursor.block_end > 0 || view_is_unfinished(&scanner->view, 0))
        begin_damage(scanner, stream->offset, unfinished_block);
    if (scanner->awaits_end_mark)
        begin_damage(scanner, stream->offset,
                     "cut short: FTP's mark for the end of the file is missing");
    if (stream->fault[0]) {
        // The container knows the cause better than the record that it cut.
        begin_damage(scanner, stream->offset, "");
        memcpy(scanner->reason, stream->fault, sizeof scanner->reason);
        begin_search(scanner);
        if (scanner->view.stack.depth > 0)
            keep_wrappers(scanner, 0);
    }
    return !stream->status->failed;
}

bool scan_dump(struct stream *stream, const struct detection *found, int ams_type,
               const struct input_sink *sink)
{
    struct scanner *scanner = malloc(sizeof *scanner);
    if (!scanner) {
        stream_fail(stream, "out of memory");
        return false;
    }
    memset(scanner, 0, offsetof(struct scanner, joined)); // Most dumps never touch the rest.
    scanner->stream = stream;
    scanner->sink = sink;
    scanner->view.stack.framing = found->stack.framing;
    scanner->cursor = (struct frame_cursor){
        .framing = found->stack.framing, .ams_type = ams_type, .knows_block = true};
    guesser_start(&scanner->guesser, ams_type, found->is_named);
    if (found->lost_start[0]) {
        begin_damage(scanner, 0, found->lost_start);
        begin_search(scanner);
    }
    bool ok = scan_stretch(scanner);
    while (ok && stream_resume(stream))
        ok = scan_stretch(scanner);
    ok = ok && (!scanner->in_damage || end_damage(scanner, stream->offset));
    free(scanner);
    return ok;
}
