/* Scene and prefab files as rows, so that no object in one needs a Lua value until it is made. */

/* Which keys an entry has, and whether its id is of an object inside an instance. */
enum {
  LL_ENTRY_NAME = 1,
  LL_ENTRY_PARENT = 2,
  LL_ENTRY_ORDER = 4,
  LL_ENTRY_POSITION = 8,
  LL_ENTRY_ROTATION = 16,
  LL_ENTRY_SCALE = 32,
  LL_ENTRY_INNER = 64
};

/* What a file holds under one id. Texts are offsets in `text`, and end with a zero. */
typedef struct ll_scene_entry {
  double pose[10]; /* position, rotation and scale */
  double order;
  int32_t id, id_size, name, parent_id, parent_id_size;
  int32_t component_ids; /* one after another, in the components' order */
  int32_t parent;        /* the entry that has `parent_id`, or 0 */
  int32_t traits;        /* from 1; the same for entries whose other keys are equal */
  int32_t flags;
} ll_scene_entry;

typedef struct ll_scene_entries {
  const ll_scene_entry *rows; /* from 1, sorted by order and then by id */
  const int32_t *examples;    /* for each of the traits, the JSON of an entry that has them */
  const char *text;
  int32_t count, traits_count, text_size;
} ll_scene_entries;

/* An unstarted job that reads a copy of a file's text. It explains nothing: it fails unless that
   is strict JSON, of this format and version, with no id twice and no wrong value for a row. */
ll_job ll_scene_file_read(const char *text, size_t size, const char *format, int32_t version);
/* Waits for that job. The result lasts as long as the job does. */
const ll_scene_entries *ll_scene_file_entries(ll_job job);
