// What a document has between its sheets. A document is read from top to bottom: it is a page with
// no controls, or text.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct briefing;

enum passage_kind {
    PASSAGE_TITLE,   // It comes first, and its label is the dates.
    PASSAGE_SECTION, // Its heading.
    PASSAGE_HEADING, // Within a section.
    PASSAGE_PARAGRAPH,
    PASSAGE_FACT,      // A paragraph whose label stands out before it.
    PASSAGE_COMMAND,   // To be pasted. Its label says what it does.
    PASSAGE_WATERFALL, // The start of a struct waterfall. Only a page draws it.
    // These three show the briefing.
    PASSAGE_VERDICT,
    PASSAGE_SCORECARD, // Only a page has room for it.
    PASSAGE_CARDS,
};

// Its text is plain, whatever characters it has.
struct passage {
    enum passage_kind kind;
    const char *label, *text;
    const struct briefing *briefing;
};

// A level, the changes to it, and the level that they lead to.
struct waterfall {
    struct passage passage;
    struct waterfall_step {
        char label[256], reading[64];
        double value;
        bool is_level;
    } * steps;
    size_t count;
};
