/* What the host shares with the Lua that it runs. */

/* A loop's way through the cache lines that its turns will use. */
typedef struct ll_fetch {
  const uintptr_t *lines;
  int32_t next, width; /* `width` lines are asked for in each turn */
  int32_t turn;
} ll_fetch;

/* Begins a turn: has the processor start loading the next lines, without waiting for them. */
void ll_fetch_turn(ll_fetch *self);

/* Rows of `host.decode_plain_scene`. Places count from 1; texts are offsets in its `text`. */
typedef struct ll_plain_object {
  double pose[10]; /* position, rotation and scale */
  int32_t parent;  /* a place; 0 at the top level */
  int32_t id, name;
} ll_plain_object;

typedef struct ll_plain_part {
  int32_t owner, component; /* places */
  int32_t id;
} ll_plain_part;
