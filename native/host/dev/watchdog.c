/* Stops a Lua state whose scripts do not return.

   A thread looks at the running state now and then. If its turn is long or its heap large, a hook
   has engine.dev.watchdog judge it. Compiled loops never call hooks, so when an overdue state
   does not answer, its machine code is made unrunnable, and the fault says where it is stuck. */
#include "host/dev/watchdog.h"

#include "base/error.h"
#include "host/dev/traces.h"
#include "host/state.h"
#include "platform/interrupts.h"
#include "platform/thread.h"

#include <lauxlib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double PERIOD = 0.05;
/* A shorter turn is never interrupted. */
static const double PATIENCE = 0.2;
/* One look at the stack answers for no more time than this. */
static const double LONGEST_SAMPLE = 0.5;
/* Processor seconds without allocating that show a loop not to allocate. */
static const double STILLNESS = 0.01;

enum {
  MISSES_BEFORE_FENCE = 3,
  MISSES_BEFORE_GUESS = 8,
  REASON_SIZE = 1024
};

struct watchdog {
  ll_watch shared;
  lua_State *lua;
  watchdog_abandon *abandon;
  void *argument;
  trace_list traces;

  /* The thread writes these. */
  uint32_t turn;
  double stalled;   /* seconds of this turn */
  double in_script; /* those of them for which `shared.script` was set */
  double unsampled; /* the others, since the last hook */
  bool heavy;

  volatile bool asked, fenced;
  int misses;                /* interrupts since it was overdue, with no answer */
  double bytes, bytes_since; /* of its heap at the last fault, and since when */
  int usual_step;
  lua_Hook usual_hook;
  int usual_mask, usual_count;
};

static watchdog *current;

static const char JUDGE[] = "lluna.judge";

static bool is_due(double elapsed) {
  watchdog *self = current;
  if (!self || !self->shared.on || self->shared.resting) {
    return false;
  }

  if (self->turn != self->shared.turn) {
    self->turn = self->shared.turn;
    self->stalled = self->in_script = self->unsampled = 0;
  } else {
    self->stalled += elapsed;
    *(self->shared.script ? &self->in_script : &self->unsampled) += elapsed;
  }
  self->heavy = lua_gc(self->lua, LUA_GCCOUNT, 0) > self->shared.kilobytes;
  return self->heavy || self->stalled > PATIENCE;
}

static void set_fence(watchdog *self, bool fenced, bool (*caught)(uintptr_t)) {
  self->fenced = fenced;
  interrupts_catch_faults(caught);
  traces_allow(&self->traces, !fenced);
}

/* Takes back all that `interrupt` did. */
static void stand_down(watchdog *self) {
  interrupts_lock();
  int misses = self->misses;
  self->misses = 0;
  self->bytes = 0;
  if (self->fenced) {
    set_fence(self, false, NULL);
  }
  if (misses > 0) {
    lua_gc(self->lua, LUA_GCSETSTEPMUL, self->usual_step);
  }
  if (self->asked) {
    lua_sethook(self->lua, self->usual_hook, self->usual_mask, self->usual_count);
    self->asked = false;
  }
  interrupts_unlock();
}

static void answer(lua_State *lua, lua_Debug *event) {
  (void)event;
  watchdog *self = current;
  stand_down(self);

  interrupts_lock();
  bool same_turn = self->turn == self->shared.turn;
  double in_script = self->in_script, unsampled = self->unsampled;
  self->unsampled = 0;
  interrupts_unlock();

  lua_getfield(lua, LUA_REGISTRYINDEX, JUDGE);
  lua_pushnumber(lua, same_turn ? in_script : 0);
  lua_pushnumber(lua, same_turn ? fmin(unsampled, LONGEST_SAMPLE) : 0);
  lua_call(lua, 2, 0);
}

/* Compiled code links an object into the heap before it fills it in, and a state that is left in
   between cannot be closed. So only a loop that has allocated nothing for a while is left. */
static bool heap_is_still(watchdog *self) {
  double now = thread_processor_seconds();
  double bytes = lua_gc(self->lua, LUA_GCCOUNT, 0) * 1024.0 + lua_gc(self->lua, LUA_GCCOUNTB, 0);
  if (bytes != self->bytes) {
    self->bytes = bytes;
    self->bytes_since = now;
  }
  return now - self->bytes_since > STILLNESS;
}

static bool caught_in_trace(uintptr_t address) {
  watchdog *self = current;
  const trace *stuck = traces_find(&self->traces, address);
  const char *script = self->shared.script;
  interrupts_lock();
  set_fence(self, false, NULL);
  interrupts_unlock();
  if (!heap_is_still(self) || !stuck || !script ||
      (!stuck->position[0] && self->misses < MISSES_BEFORE_GUESS)) {
    return true;
  }

  const char *position = stuck->position[0] ? stuck->position : script[0] ? script : "lluna";
  bool elsewhere = script[0] && strncmp(position, script, strlen(script)) != 0;
  char reason[REASON_SIZE];
  snprintf(reason, sizeof reason, elsewhere ? "%s: %s (called from %s)" : "%s: %s", position,
           self->heavy ? self->shared.memory_cause : self->shared.time_cause, script);
  stand_down(self);
  self->abandon(self->argument, reason);
  return true;
}

static bool is_overdue(const watchdog *self) {
  bool late = self->turn == self->shared.turn && self->in_script > self->shared.seconds;
  return self->shared.script && (late || self->heavy);
}

static void interrupt(void) {
  watchdog *self = current;
  if (!self || !self->shared.on) {
    return;
  }

  if (!self->asked) {
    self->usual_hook = lua_gethook(self->lua);
    self->usual_mask = lua_gethookmask(self->lua);
    self->usual_count = lua_gethookcount(self->lua);
    self->asked = true;
  } else if (self->traces.count > 0 && is_overdue(self)) {
    self->misses++;
    /* Makes the next step of the collector a whole cycle, for which a loop that allocates must
       return to the interpreter. A step that is under way undoes this, so it is repeated. */
    int step = lua_gc(self->lua, LUA_GCSETSTEPMUL, 0);
    self->usual_step = self->misses == 1 ? step : self->usual_step;
    lua_gc(self->lua, LUA_GCRESTART, 0);
    if (self->misses >= MISSES_BEFORE_FENCE && !self->fenced) {
      set_fence(self, true, caught_in_trace);
    }
  }
  lua_sethook(self->lua, answer, LUA_MASKCALL | LUA_MASKCOUNT, 1);
}

/* host.watch(judge): gives the address of the state's ll_watch. */
static int start_watching(lua_State *lua) {
  static bool started;
  if (!started) {
    started = true;
    interrupts_start(PERIOD, is_due, interrupt);
  }

  watchdog *self = lua_touserdata(lua, lua_upvalueindex(1));
  lua_settop(lua, 1);
  lua_setfield(lua, LUA_REGISTRYINDEX, JUDGE);
  lua_pushlightuserdata(lua, &self->shared);
  return 1;
}

/* host.abandon(reason) */
static int abandon_state(lua_State *lua) {
  watchdog *self = lua_touserdata(lua, lua_upvalueindex(1));
  self->abandon(self->argument, luaL_checkstring(lua, 1));
  return 0;
}

void ll_watch_add_trace(uintptr_t start, size_t size, const char *position) {
  interrupts_lock();
  traces_add(&current->traces, start, size, position);
  interrupts_unlock();
}

void ll_watch_forget_traces(void) {
  interrupts_lock();
  traces_clear(&current->traces);
  interrupts_unlock();
}

/* The thread must not look at a state that is being freed, as by `os.exit(status, true)`. */
static int stop_watching(lua_State *lua) {
  watchdog *self = lua_touserdata(lua, lua_upvalueindex(1));
  interrupts_lock();
  self->shared.on = false;
  interrupts_unlock();
  return 0;
}

static void stop_on_close(watchdog *self) {
  lua_newuserdata(self->lua, 0);
  lua_createtable(self->lua, 0, 1);
  lua_pushlightuserdata(self->lua, self);
  lua_pushcclosure(self->lua, stop_watching, 1);
  lua_setfield(self->lua, -2, "__gc");
  lua_setmetatable(self->lua, -2);
  luaL_ref(self->lua, LUA_REGISTRYINDEX);
}

watchdog *watchdog_create(lua_State *lua, watchdog_abandon *abandon, void *argument) {
  watchdog *self = allocate(1, sizeof *self);
  *self = (watchdog){.lua = lua, .abandon = abandon, .argument = argument};
  state_add_host_function(lua, "watch", start_watching, self);
  state_add_host_function(lua, "abandon", abandon_state, self);
  stop_on_close(self);
  return self;
}

void watchdog_destroy(watchdog *self) {
  traces_clear(&self->traces);
  free(self);
}

watchdog *watchdog_switch(watchdog *next) {
  watchdog *previous = current;
  interrupts_lock();
  current = next;
  interrupts_unlock();
  if (previous) {
    stand_down(previous);
  }
  return previous;
}

static void abandon_process(void *unused, const char *reason) {
  (void)unused;
  fprintf(stderr, "%.*s\n", (int)strcspn(reason, "\n"), reason);
  fflush(NULL);
  _Exit(EXIT_FAILURE);
}

void watchdog_guard_process(lua_State *lua) {
  watchdog_switch(watchdog_create(lua, abandon_process, NULL));
}
