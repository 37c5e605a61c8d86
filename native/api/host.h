/* What the host shares with the Lua that it runs. */

/* A loop's way through the cache lines that its turns will use. */
typedef struct ll_fetch {
  const uintptr_t *lines;
  int32_t next, width; /* `width` lines are asked for in each turn */
  int32_t turn;
} ll_fetch;

/* Begins a turn: has the processor start loading the next lines, without waiting for them. */
void ll_fetch_turn(ll_fetch *self);
