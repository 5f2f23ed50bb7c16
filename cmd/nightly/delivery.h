// Telling the news once, whenever the job is killed.
#pragma once

#include "cmd/nightly/job.h"

// Before anything is posted: takes note of a mail that went after the last run was killed.
void settle_last_delivery(struct nightly *job);

// Hands what is waiting to --notify, or prints it. If that fails, it waits for the next run.
void deliver_news(struct nightly *job);
