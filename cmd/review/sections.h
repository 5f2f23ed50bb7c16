// The sections of a review, in their order, and what its summary says of each.
#pragma once

#include "cmd/review/answer.h"
#include "queries/engine/check/diagnosis.h"

// What both the summary and a later section read. Start from {0}.
struct evidence {
    const struct diagnosis *diagnosis;
    struct briefing briefing;
    struct answer forecast, sizing, growth, peaks, configuration, cover;
    const char *growth_by; // "month" or "week".
};

void write_summary(struct document *document, const struct evidence *evidence);
void write_finding_section(struct document *document, const struct evidence *evidence);
void write_changes(struct document *document, const struct evidence *evidence);
void write_capacity(struct document *document, const struct evidence *evidence);
void write_configuration(struct document *document, const struct evidence *evidence);
void write_usage(struct document *document);
void write_gaps(struct document *document, const struct evidence *evidence);

// A pool that has a finding is not to be called too large, as it may just have been shrunk.
void doubt_reductions(struct evidence *evidence);

// These add a sentence or two to the passage in the making.
void add_outlook(struct document *document, const struct answer *forecast);
void add_growth(struct document *document, const struct evidence *evidence);
void add_peak(struct document *document, const struct answer *peaks);
void add_resizing(struct document *document, const struct row *sizing);

// What a row of the forecast or the sizing is about: "page set 2 on MQA1".
void add_resource(struct document *document, const struct row *row);

// The row of the forecast that is full or fills first, or NULL.
const struct row *first_to_fill(const struct answer *forecast);

// The row that has the growth of all the selected messages, or else calls; or NULL.
const struct row *main_growth(const struct answer *growth);

// Adds the names of the settings that are worth a look, and gives their number.
size_t add_settings_to_review(struct document *document, const char *lead,
                              const struct answer *configuration);

// Adds how little of the time the statistics cover, and gives true, if they lack much of it.
bool add_thin_cover(struct document *document, const struct evidence *evidence);

// In the summary, or with the findings if it would not fit there.
void write_scorecard(struct document *document, const struct evidence *evidence, bool is_summary);

// The command of the health check.
void cite_check(struct document *document);
