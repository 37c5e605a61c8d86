/* The bundle: files that an exported game carries at the end of its executable. They appear below
   that executable's own path, as if it were a folder. */

/* 0 unless `path` is a bundled file or folder. */
enum {
  LL_BUNDLED_FILE = 1,
  LL_BUNDLED_FOLDER
};
int32_t ll_bundle_kind(const char *path);

/* A bundled file's bytes, which stay valid until the next call. NULL if it is not there or is
   damaged. */
const char *ll_bundle_read(const char *path, size_t *size);

/* Whether the file at `path` ends in a bundle. */
bool ll_bundle_is_in(const char *path);

/* Writing one at the end of a file. Add each name once, in strcmp's order; `streamed` keeps a file
   uncompressed, which a sound must be. Finishing frees the writer, even after a failure. */
typedef struct ll_bundle_writer ll_bundle_writer;
ll_bundle_writer *ll_bundle_start(const char *path);
ll_status ll_bundle_add(ll_bundle_writer *writer, const char *name, const char *bytes, size_t size,
                        bool streamed);
ll_status ll_bundle_finish(ll_bundle_writer *writer);
