// What changed since the period before, or else within the review's own time.
#include "cmd/review/sections.h"
#include "cmd/why/telling.h"

static const int64_t week_us = 7 * DAY_US;

static bool has_records(struct document *document, struct window window)
{
    struct selection selection = document->systems;
    struct extent extent;
    selection.warn = NULL;
    selection_limit(&selection, window);
    document->ok = document->ok && extent_of(document->db, &selection, &extent, document->error);
    return document->ok && *extent.first_stamp;
}

// As long a time just before; but for under a week, the same days a week before, if they are known.
static bool find_windows(struct document *document, const struct extent *extent,
                         struct window windows[SIDE_COUNT])
{
    const struct selection *selection = document->selection;
    if (!selection->has_from)
        return false;
    const int64_t end = (extent->placed.to / DAY_US + 1) * DAY_US;
    const struct window current = {selection->from,
                                   selection->has_to && selection->to < end ? selection->to : end};
    const int64_t length = current.to - current.from;
    const int64_t shifts[] = {length < week_us ? week_us : length,
                              length < DAY_US ? DAY_US : length};
    windows[CURRENT] = current;
    for (size_t i = 0; length > 0 && i < COUNT_OF(shifts); i++) {
        windows[BASELINE] = (struct window){current.from - shifts[i], current.to - shifts[i]};
        if (has_records(document, windows[BASELINE]))
            return true;
    }
    return false;
}

static void cite_why(struct document *document, const char *measure,
                     const struct selection *selection, const struct window *windows)
{
    ADD(document, "smfq why %s", measure);
    for (int side = 0; windows && side < SIDE_COUNT; side++) {
        append_moment(document->text, side == BASELINE ? " --baseline " : " --current ",
                      windows[side].from);
        append_moment(document->text, "..", windows[side].to);
    }
    append_selection(document->text, document, selection);
    put(document, PASSAGE_COMMAND, "From", NULL);
}

void write_changes(struct document *document, const struct evidence *evidence)
{
    static const char *const measures[] = {"cpu_us", "api.calls"}; // The second needs no class 3.
    struct window both[SIDE_COUNT];
    const struct window *windows =
        find_windows(document, &evidence->diagnosis->survey.extent, both) ? both : NULL;
    struct selection selection = *document->selection;
    selection.has_from &= !windows;
    selection.has_to &= !windows;
    start_section(document, "What changed");
    char lack[sizeof(struct error)] = "";
    for (size_t i = 0; document->ok && i < COUNT_OF(measures); i++) {
        struct explanation *explanation =
            explain(document->db, measures[i], &selection, windows, document->error);
        const bool is_known = explanation && explanation->outcome != NOTHING_TO_COMPARE;
        document->ok = explanation || document->error->is_usage;
        if (is_known) {
            if (!windows && explanation->outcome == EXPLAINED)
                say(document, "With no period before it, this is the largest lasting change within "
                              "the time reviewed.");
            document->ok =
                document->ok && write_explanation(explanation, document->output, document->error);
            cite_why(document, measures[i], &selection, windows);
        } else if (!*lack) {
            sqlite3_snprintf(sizeof lack, lack, "%s",
                             explanation ? explanation->lack : document->error->message);
        }
        explanation_free(explanation);
        if (is_known)
            return;
    }
    // What follows a semicolon is advice on the options of `smfq why`.
    say(document, "Not known: %.*s.", (int)strcspn(lack, ";"), lack);
}
