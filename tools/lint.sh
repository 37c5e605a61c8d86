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

# check_types FOLDER [OPTION...]
check_types() {
  lua-language-server --check="$1" --checklevel=Warning --logpath=build/luals \
    --metapath=build/luals/meta "${@:2}" | tr '\r' '\n' |
    { grep -vE '^(Initializing|[>= ]+[0-9]+/[0-9]+.*| *)( \.\.\.)?$' || true; }
}

# Each project is checked as its user would check it: alone, with a new project's settings and stubs.
check_project_types() {
  local copy=build/luals/project project status=0
  rm -rf "$copy"
  build/lluna new "$copy" || return 1
  for project in projects/*; do
    if [ -z "$(find "$project" -name '*.lua' -not -path '*/spec/*')" ]; then
      continue
    fi
    rm -rf "${copy:?}"/*
    cp -r "$project"/* "$copy"
    rm -rf "$copy/spec" "$copy/tools"
    echo "lua-language-server, $project" && check_types "$copy" || status=1
  done
  return $status
}

check_lua() {
  local status=0
  echo "stylua" && stylua --check "${LUA_SOURCES[@]}" || status=1
  echo "luacheck" && luacheck --quiet "${LUA_SOURCES[@]}" || status=1
  echo "lua-language-server" && check_types . || status=1
  check_project_types || status=1
  return $status
}

lint() {
  need_lua_tools
  cd "$ROOT"

  # The type checker uses one core, so Lua is checked beside the rest, and reported after it.
  local status=0
  check_lua >build/lint-lua.txt 2>&1 &
  echo "clang-format" && c_sources | xargs clang-format --dry-run --Werror || status=1
  echo "glslangValidator" && tools/check_shaders.sh || status=1
  echo "clang-tidy" && tidy c c11 || status=1
  echo "clang-tidy, C++" && tidy cpp c++17 || status=1
  wait $! || status=1
  cat build/lint-lua.txt
  return $status
}
