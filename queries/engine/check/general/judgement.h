// How a general rule judges one measure of the model, as the measure's own "judge" line says.
#pragma once

#include "queries/engine/model/model.h"

// What a rule's header may say that it judges.
enum fault_kind {
    FAULT_FAILURE,
    FAULT_LEVEL,
    FAULT_TIME,
    FAULT_COST,
    FAULT_KIND_COUNT,
};

extern const char *const fault_kind_names[FAULT_KIND_COUNT];

enum {
    WORD_SIZE = 64
};

struct judgement {
    const struct model_source *source;
    const struct figure *figure;
    enum fault_kind kind;
    char key[WORD_SIZE];    // The figure that tells its objects apart; empty if there is only one.
    char called[WORD_SIZE]; // The object's name, with % for that figure's value: "page set %".
    const char *advice, *report, *causes;
    // What the figure is held against: a cost's events, a failure's attempts or a level's limit.
    // It is the name of a figure, a number, or empty.
    char base[WORD_SIZE];
    double bound, critical; // The second is 0 if nothing is.
    double floor;           // Fewest events, or failures.
    double least;           // A cost below this is fine, however it has risen.
    bool counts_calls;      // Each of its failures is a failed call.
    bool needs_flow;        // It is a fault only on an object that is served all the time.
    char setting[96];       // The bound's name among the rule's thresholds.
    char setting_meaning[224];
    char meaning[160]; // The figure's, up to its first stop.
    char origin[96];   // Where the bound comes from.
};

struct judgements {
    struct judgement *items; // Those of one source and object are together.
    size_t count, capacity;
};

// Free `judgements->items` whether or not this succeeds.
bool judgements_read(struct judgements *judgements, struct error *error);

// Whether one statement reads both.
bool judgements_go_together(const struct judgement *one, const struct judgement *other);
