# Gathers what an export carries beside the player into build/share/player, so that exporting needs
# no tool but Lluna: lib/, the licences in it, and the Lua modules that are not Lluna's own.

# What a desktop with Mesa and SDL2 has. Its drivers need its own versions of most of these, so an
# older copy in lib/ would break them. libsndfile comes with the PulseAudio client library.
DESKTOP_LIBRARIES='^(ld-linux.*|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|z|zstd|expat|SDL2-2\.0|asound'
DESKTOP_LIBRARIES+='|sndfile|GL|OpenGL))\.so'

# lua_module NAME path|cpath
lua_module() {
  "$ROOT/build/lluna" --lua <(echo "print((assert(package.searchpath('$1', package.$2))))")
}

# Copies into lib/ what the given files need and a desktop lacks, and prints where each was.
copy_libraries() {
  local file name source
  for file in "$@"; do
    for name in $(objdump -p "$file" | awk '$1 == "NEEDED" { print $2 }'); do
      if [[ ! $name =~ $DESKTOP_LIBRARIES && ! -e lib/$name ]]; then
        source=$(ldd "$file" | awk -v name="$name" '$1 == name { print $3 }')
        install -m644 "$source" "lib/$name"
        echo "$source"
        copy_libraries "$source"
      fi
    done
  done
}

# Copies the licence of the Debian package that each of the given files is from, and lists them.
copy_licences() {
  local file real package
  for file in "$@"; do
    real=$(realpath "$file")
    package=$({ dpkg-query --search "$real" || dpkg-query --search "${real#/usr}"; } 2>/dev/null |
      sed -n '/^diversion /d; s/[:,].*//p; q') || true
    if [ -f "/usr/share/doc/$package/copyright" ]; then
      install -m644 "/usr/share/doc/$package/copyright" "lib/licences/$package.txt"
      dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$package" |
        sed "s|^|${file##*/}: $package.txt; source: |; q"
    else
      echo "${file##*/}: no licence was found for this; add it before you ship"
    fi
  done

  # Debian's files refer to these by name.
  for file in /usr/share/common-licenses/*; do
    if grep -qw -- "$file" lib/licences/*.txt; then
      install -m644 "$file" lib/licences/
    fi
  done
}

gather_player() (
  local kit=$ROOT/build/share/player player=$ROOT/build/lluna-player
  # What the player needs, and not each relinking of it, is what calls for gathering again.
  local needs=$ROOT/build/generated/player_libraries
  ldd "$player" | awk '$3 ~ /^\// { print $3 }' | xargs stat -L --format='%n %Y' |
    write_if_changed "$needs"
  if [ "$kit" -nt "$needs" ] && [ "$kit" -nt "$ROOT/tools/player.sh" ]; then
    return
  fi

  rm -rf "$kit" "$kit.new"
  mkdir -p "$kit.new/lib/licences" "$kit.new/lua"
  cd "$kit.new"
  local modules argparse libraries compiled_in
  modules=("$(lua_module cjson cpath)" "$(lua_module luv cpath)")
  argparse=$(lua_module argparse path)
  install -m644 "${modules[@]}" lib/
  install -m644 "$argparse" lua/
  install -m644 "$ROOT/LICENSE" lib/licences/lluna.txt
  copy_libraries "$player" "${modules[@]}" >sources
  mapfile -t libraries <sources
  rm sources

  compiled_in=("$argparse" "$(PATH=/usr/bin:$PATH command -v glad)")
  compiled_in+=("$(pkg-config --variable=includedir cglm)/cglm/cglm.h")
  compiled_in+=("$(pkg-config --variable=libdir glu)/libGLU.so")
  mapfile -t -O ${#compiled_in[@]} compiled_in < <(realpath "$ROOT"/build/share/fonts/*)
  {
    echo "This game is made with Lluna (lluna.txt) and holds the following, unchanged. Any library"
    echo "in lib/ can be replaced. Each source package named is at https://snapshot.debian.org/."
    echo
    if [ -d "$ROOT/build/pinned/luajit" ]; then
      install -m644 "$ROOT/build/pinned/luajit/COPYRIGHT" lib/licences/luajit.txt
      echo "LuaJIT: luajit.txt; source: luajit $PINNED_LUAJIT"
    fi
    copy_licences "${libraries[@]}" "${modules[@]}" "${compiled_in[@]}" | sort
  } >lib/licences/README
  mv "$kit.new" "$kit"
)
