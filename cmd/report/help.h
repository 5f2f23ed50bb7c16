// What the reports are: their list, and the explanation of one.
#pragma once

#include "cmd/output/output.h"
#include "queries/engine/report/report.h"

bool list_reports(const struct library *library, const struct output_settings *settings,
                  struct error *error);
void explain_report(const struct report *report);
