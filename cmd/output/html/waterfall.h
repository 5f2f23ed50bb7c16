// A waterfall, in plain markup that needs no script.
#pragma once

#include "cmd/output/passage.h"

#include <sqlite3.h>

void append_waterfall(sqlite3_str *out, const struct waterfall *waterfall);
