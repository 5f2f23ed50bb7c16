// A finding in words, and the commands that drill into it, as every format shows them.
#pragma once

#include "cmd/cli/arguments.h"
#include "queries/engine/check/finding.h"

#include <sqlite3.h>

// "2025-03-04 11:00"
void append_minute(sqlite3_str *out, int64_t moment);

// The worst interval's numbers, who is responsible, how long milder trouble has been there, and the
// note of an acknowledgement.
void append_evidence(sqlite3_str *out, const struct finding *finding);

// "It cost 45 h of extra CPU and 42,155 lost messages.", or nothing if no cost is known.
void append_impact(sqlite3_str *out, const struct finding *finding);

// Those that it names or blames, separated by commas.
void append_applications(sqlite3_str *out, const struct finding *finding);

// `smfq report ...` for the worst episode, ready to paste, on the same database and clock. Then the
// same for the step after that. Either appends nothing where there is no such step.
void append_command(sqlite3_str *out, const struct finding *finding,
                    const struct arguments *arguments);
void append_next_command(sqlite3_str *out, const struct finding *finding,
                         const struct arguments *arguments);

// Likewise `smfq why ...`, where the finding has a measure of the model.
void append_why_command(sqlite3_str *out, const struct finding *finding,
                        const struct arguments *arguments);
