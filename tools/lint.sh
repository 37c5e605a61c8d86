# Runs the formatters, the linters and the type checker.

# stylua and lua-language-server are not in Debian; conda-forge has both.
need_lua_tools() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/lluna/lint
  PATH=$PATH:$prefix/bin
  if command -v stylua >/dev/null && command -v lua-language-server >/dev/null; then
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "Install stylua and lua-language-server, or micromamba to have them fetched." >&2
    return 1
  fi
  echo "Installing stylua and lua-language-server into $prefix" >&2
  micromamba create --quiet --yes --prefix "$prefix" -c conda-forge lua-language-server stylua >&2
}

c_sources() {
  find native tests -name '*.[ch]' -o -name '*.cpp'
}

LUA_SOURCES=(lua spec tools projects premake5.lua)

format() {
  need_lua_tools
  cd "$ROOT"
  c_sources | xargs clang-format -i
  stylua "${LUA_SOURCES[@]}"
}

# tidy EXTENSION STANDARD
tidy() {
  local flags
  read -ra flags <build/make/compile_flags.txt
  # The analyzer's default of 225,000 steps a function would take minutes longer.
  flags+=(-Xclang -analyzer-config -Xclang max-nodes=40000)
  c_sources | grep "\.$1\$" |
    xargs -P"$(nproc)" -I{} clang-tidy --quiet {} -- -std="$2" "${flags[@]}" 2>&1 |
    { grep -v ' generated\.$' || true; }
}

check_lua_types() {
  lua-language-server --check=lua --configpath="$ROOT/.luarc.json" --checklevel=Warning \
    --logpath=build/luals --metapath=build/luals/meta | tr '\r' '\n' |
    { grep -vE '^(Initializing|[>= ]+[0-9]+/[0-9]+.*| *)( \.\.\.)?$' || true; }
}

lint() {
  need_lua_tools
  generate
  cd "$ROOT"

  local status=0
  echo "clang-format" && c_sources | xargs clang-format --dry-run --Werror || status=1
  echo "stylua" && stylua --check "${LUA_SOURCES[@]}" || status=1
  echo "luacheck" && luacheck --quiet "${LUA_SOURCES[@]}" || status=1
  echo "lua-language-server" && check_lua_types || status=1
  echo "glslangValidator" && tools/check_shaders.sh || status=1
  echo "clang-tidy" && tidy c c11 || status=1
  echo "clang-tidy, C++" && tidy cpp c++17 || status=1
  return $status
}
