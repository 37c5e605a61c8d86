# Chooses the LuaJIT to link: the system's if it is new enough, and otherwise a pinned one.

# The last part of a version is the time of its commit. This one, of January 2025, has the fixes for
# CVE-2024-25176, 25177 and 25178, and for the faults in spec/engine/traces_spec.lua.
OLDEST_LUAJIT=2.1.1737090214
PINNED_LUAJIT=2.1.0+openresty20250117

build_luajit() {
  unpack_source luajit "luajit_$PINNED_LUAJIT.orig.tar.xz" 6411a9a5a2bc54b9b82fc000af71e741f3b8db90 \
    99ad5fdfa85e08a291454f797f625fbb53f4d2129cac063922255a1fe34ccf1c
  # PREFIX and MULTILIB say where `require` finds the system's modules.
  make --silent -C source/src -j"$(nproc)" PREFIX=/usr MULTILIB="lib/$(cc -dumpmachine)" \
    BUILDMODE=static E=@: >&2

  install -Dm644 -t result source/src/libluajit.a source/COPYRIGHT
  install -Dm644 -t result/include source/src/{lua.h,lua.hpp,luaconf.h,lauxlib.h,lualib.h,luajit.h}
  install -Dm644 -t result/jit source/src/jit/*.lua
}

need_luajit() {
  if probe "pc:luajit>=$OLDEST_LUAJIT"; then
    rm -f "$ROOT/build/pinned/luajit"
  else
    need_pinned luajit "$PINNED_LUAJIT" build_luajit
  fi
}

# The folder of jit.p, jit.dump and the like, which must be those of the LuaJIT that is linked.
luajit_modules() {
  if [ -d "$ROOT/build/pinned/luajit" ]; then
    echo "$ROOT/build/pinned/luajit/jit"
  else
    echo "$(pkg-config --variable=prefix luajit)/share/luajit-2.1/jit"
  fi
}
