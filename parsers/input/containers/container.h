// What wraps a dump. Each container turns a stream of packed bytes into one or more of unpacked.
#pragma once

#include "parsers/input/framings/framing.h"
#include "parsers/input/stream.h"

enum {
    MAGIC_SIZE = 512
};

#define NOTHING_IS_KEPT "so nothing that was packed with it is kept"

struct container {
    const char *name;
    // By the first MAGIC_SIZE bytes, or as many as there are.
    bool (*recognises)(struct span head);
    // These take the unpacked stream, whose `source` is `state_size` zeroed bytes at first.
    // `open` and `close` may be NULL. `close` is called even if `open` called stream_fail().
    // `read` is NULL in a build without libarchive, for the containers that need it.
    size_t state_size;
    void (*open)(struct stream *stream);
    size_t (*read)(struct stream *stream, uint8_t *into, size_t room);
    void (*close)(struct stream *stream);
    // Only for an archive: moves to its next file and gives the name, or NULL at the end.
    const char *(*next_member)(struct stream *stream);
    // It knows where records end, so a framing that the user names does not apply to it.
    bool frames_records;
    bool has_checksum;    // So it may call stream_spoil().
    enum framing framing; // Only for a framing around another container.
};

extern const struct container gzip_container, zip_container, tar_container, zstd_container,
    bzip2_container, xz_container, compress_container, seven_zip_container, zlib_container,
    base64_container, terse_container, xmit_container, micro_focus_container;
