/* Making Lua states that can reach the engine. */
#include "host/state.h"

#include "bundle/bundle.h"
#include "bundle/share.h"
#include "host/json.h"
#include "host/prefetch.h"
#include "platform/heap.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

static const char declarations[] = {
#include "lluna_ffi.inc"
};

/* Modules come from the engine, from those that it carries in share/modules and from the system,
   never from the current folder. The JIT's default limits make a game with a few hundred behaviour
   classes flush its traces without end, and give up on a hook with a few lines of vector maths, as
   tail calls count towards `loopunroll`. With that raised, a side trace must not start before the
   loop around it is compiled, so `hotexit` is well above `hotloop`: it would unroll that loop and
   give up, over and over, for 10 to 100 ms in the first frame that has a large job. cjson reads
   numbers by the locale, so that part of it stays "C". */
static const char setup[] =
    "local share = ...\n"
    "local function absolute(path) return (';' .. path):gsub(';[^/][^;]*', ''):sub(2) end\n"
    "package.path = share .. '/lua/?.lua;' .. share .. '/lua/?/init.lua;'\n"
    "  .. share .. '/modules/?.lua;' .. share .. '/modules/?/init.lua;' .. absolute(package.path)\n"
    "package.cpath = share .. '/modules/?.so;' .. absolute(package.cpath)\n"
    "local set = os.setlocale\n"
    "function os.setlocale(...) local name = set(...) set('C', 'numeric') return name end\n"
    /* Loading modules makes little garbage, so the first collection waits for 12 MB. */
    "local pause = collectgarbage('setpause', 100 * 12 * 1024 / collectgarbage('count'))\n"
    "collectgarbage('restart', -1)\n"
    "collectgarbage('setpause', pause)\n"
    "jit.opt.start('maxtrace=16000', 'maxrecord=16000', 'maxmcode=65536', 'sizemcode=4096',\n"
    "  'maxsnap=2000', 'maxirconst=2000', 'loopunroll=40', 'callunroll=8', 'hotexit=120')\n";

/* An exported game has its Lua modules in its bundle and its C ones in lib/, and takes none from
   the machine that it runs on. */
static const char bundled_setup[] =
    "local share, root, read = ...\n"
    "package.path, package.cpath = '', ''\n"
    "table.insert(package.loaders, 2, function(name)\n"
    "  local stem = share .. '/lua/' .. name:gsub('%.', '/')\n"
    "  for _, path in ipairs({ stem .. '.lua', stem .. '/init.lua' }) do\n"
    "    local text = read(path)\n"
    "    if text then return assert(load(text, '@' .. path)) end\n"
    "  end\n"
    "  local library = root:match('.*/') .. 'lib/' .. name .. '.so'\n"
    "  local open, cause = package.loadlib(library, 'luaopen_' .. name)\n"
    "  return open or '\\n\\t' .. cause\n"
    "end)\n";

static int read_bundled(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  if (ll_bundle_kind(path) != LL_BUNDLED_FILE) {
    return 0;
  }
  size_t size = 0;
  const char *bytes = ll_bundle_read(path, &size);
  if (!bytes) {
    return luaL_error(lua, "%s", ll_last_error());
  }
  lua_pushlstring(lua, bytes, size);
  return 1;
}

void state_add_host_function(lua_State *lua, const char *name, lua_CFunction function, void *data) {
  luaL_findtable(lua, LUA_REGISTRYINDEX, "_LOADED", 1);
  lua_getfield(lua, -1, "lluna.host");
  lua_pushlightuserdata(lua, data);
  lua_pushcclosure(lua, function, 1);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 2);
}

lua_State *state_create(void) {
  lua_State *lua = lua_newstate(heap_resize, heap_create());
  if (!lua) {
    fputs("lluna: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  luaL_openlibs(lua);

  luaL_loadstring(lua, setup);
  lua_pushstring(lua, share_folder());
  lua_call(lua, 1, 0);
  if (bundle_root()) {
    luaL_loadstring(lua, bundled_setup);
    lua_pushstring(lua, share_folder());
    lua_pushstring(lua, bundle_root());
    lua_pushcfunction(lua, read_bundled);
    lua_call(lua, 3, 0);
  }

  luaL_findtable(lua, LUA_REGISTRYINDEX, "_LOADED", 1);
  lua_newtable(lua);
  lua_pushlstring(lua, declarations, sizeof declarations);
  lua_setfield(lua, -2, "declarations");
  lua_pushstring(lua, share_folder());
  lua_setfield(lua, -2, "share");
  lua_pushstring(lua, bundle_root());
  lua_setfield(lua, -2, "bundle");
  lua_pushcfunction(lua, json_decode);
  lua_setfield(lua, -2, "decode_json");
  lua_pushcfunction(lua, json_is_utf8);
  lua_setfield(lua, -2, "is_utf8");
  lua_pushcfunction(lua, prefetch_list_lines);
  lua_setfield(lua, -2, "list_cache_lines");
  lua_setfield(lua, -2, "lluna.host");
  lua_pop(lua, 1);
  return lua;
}

void state_destroy(lua_State *lua) {
  void *memory = NULL;
  lua_getallocf(lua, &memory);
  lua_close(lua);
  heap_destroy(memory);
}

static int add_traceback(lua_State *lua) {
  const char *message = lua_tostring(lua, 1);
  luaL_traceback(lua, lua, message ? message : "(an error that is not a string)", 1);
  return 1;
}

/* Takes the module's name, then its arguments. */
static int require_and_call(lua_State *lua) {
  lua_getglobal(lua, "require");
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  lua_replace(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, 1);
  return 1;
}

bool state_call_module(lua_State *lua, const char *module, int count) {
  int handler = lua_gettop(lua) - count + 1;
  lua_pushstring(lua, module);
  lua_insert(lua, handler);
  lua_pushcfunction(lua, require_and_call);
  lua_insert(lua, handler);
  lua_pushcfunction(lua, add_traceback);
  lua_insert(lua, handler);

  int status = lua_pcall(lua, count + 1, 1, handler);
  lua_remove(lua, handler);
  return status == 0;
}
