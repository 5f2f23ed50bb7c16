#include "cmd/cli/dump_watch.h"

#include "cmd/cli/message.h"

#include <inttypes.h>

static bool on_damage(void *context, const struct damage *damage, struct error *error)
{
    (void)error;
    struct dump_watch *watch = context;
    progress_clear(&watch->progress);
    if (watch->damages++ < DAMAGE_SHOWN)
        warn("%s: damaged at byte %" PRIu64 " (%" PRIu64 " bytes skipped): %s", watch->dump_name,
             damage->offset, damage->length, damage->reason);
    return true;
}

static void on_progress(void *context, uint64_t bytes)
{
    struct dump_watch *watch = context;
    progress_show(&watch->progress, watch->dump_name, watch->bytes_done + bytes);
}

static void on_skipped(void *context, const char *name, const char *reason)
{
    progress_clear(&((struct dump_watch *)context)->progress);
    warn("%s: passed over: %s", name, reason);
}

static void on_failed(void *context, const char *name, const char *reason)
{
    struct dump_watch *watch = context;
    progress_clear(&watch->progress);
    warn("%s: %s", name, reason);
    watch->has_failed = true;
}

struct input_sink watching_sink(struct dump_watch *watch)
{
    return (struct input_sink){.context = watch,
                               .damage = on_damage,
                               .progress = on_progress,
                               .skipped = on_skipped,
                               .failed = on_failed};
}

enum exit_code watched_exit_code(const struct dump_watch *watch)
{
    return watch->has_failed ? EXIT_FAILED : watch->damages ? EXIT_DAMAGED : EXIT_DONE;
}
