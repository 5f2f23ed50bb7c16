// What a terminal, a page and a workbook's summary all say of a diagnosis.
#pragma once

#include "queries/engine/check/diagnosis.h"

// "PAY.REPLY in structure APPSTR1 on MQA1, MQA2 (QSGA)"
void append_place(sqlite3_str *out, const struct finding *finding);

// "Seen from 2025-03-04 10:00, for 14 h. It cost 45 h of extra CPU."
void append_when(sqlite3_str *out, const struct finding *finding);

// A tracked finding's id and status, and since when it is known.
void append_status(sqlite3_str *out, const struct finding *finding);

// Why a rule was not checked, and the rules of which that holds, or their count. The first outcome
// with a reason speaks for all that share it; for any other this appends nothing and gives false.
bool append_unchecked(sqlite3_str *out, const struct diagnosis *diagnosis,
                      const struct outcome *outcome, bool names_rules);

// "1 critical, 2 warnings", or "no findings"; with --track, then how many have each status.
void append_tally(sqlite3_str *out, const struct diagnosis *diagnosis);
