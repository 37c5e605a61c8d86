# Copies into lib/, under the current folder, the libraries that a program needs away from here, and
# their licences.

GLIBC_LIBRARIES='^(ld-linux.*|lib(c|m|dl|rt|pthread))\.so'

# These go in lib/ and are always used: Lluna needs its own versions, and no graphics driver loads
# them. Any other goes in lib/fallback/, for a machine that lacks it (native/platform/posix/loader/fallback.c).
OWN_LIBRARIES='^lib(Bullet|HACD|LinearMath|SDL2|assimp|draco|luajit|meshoptimizer|openal|simdjson|stb\.'
OWN_LIBRARIES+='|tinygltf|unibreak|uv\.|mpg123|sndfile)'

# lua_module NAME path|cpath
lua_module() {
  "$ROOT/build/lluna" --lua <(echo "print((assert(package.searchpath('$1', package.$2))))")
}

# copy_library OMITTED SOURCE: copies it and what it needs, and prints where each was. It leaves out
# the names that match OMITTED.
copy_library() {
  local name=${2##*/} into=lib/fallback
  if [[ $name =~ $OWN_LIBRARIES ]]; then
    into=lib
  fi
  if [[ ! $name =~ $1 && ! -e $into/$name ]]; then
    install -Dm644 "$2" "$into/$name"
    echo "$2"
    copy_needed "$1" "$2"
  fi
}

# copy_needed OMITTED FILE...: the same for each library that the files link.
copy_needed() {
  local file name found
  for file in "${@:2}"; do
    found=$(ldd "$file")
    for name in $(objdump -p "$file" | awk '$1 == "NEEDED" { print $2 }'); do
      if [[ ! $name =~ $1 ]]; then
        copy_library "$1" "$(sed -n "s|^\t$name => \(.*\) (0x.*|\1|p" <<<"$found")"
      fi
    done
  done
}

# Copies the licence of the pinned source or the Debian package that a file is from, and says which.
copy_licence() {
  local real package release
  real=$(realpath "$1")
  if [[ $real == "$(realpath -m "$PINNED_CACHE")"/* ]]; then
    read -r package release < <(basename "${real%/*}" | sed 's/-\([0-9]\+\..*\)-[0-9]*$/ \1/')
    install -m644 "${real%/*}/COPYRIGHT" "lib/licences/$package.txt"
    echo "${1##*/}: $package.txt; source: $package $release"
    return
  fi

  package=$({ dpkg-query --search "$real" || dpkg-query --search "${real#/usr}"; } 2>/dev/null |
    sed -n '/^diversion /d; s/[:,].*//p; q') || true
  if [ -f "/usr/share/doc/$package/copyright" ]; then
    install -m644 "/usr/share/doc/$package/copyright" "lib/licences/$package.txt"
    dpkg-query --show --showformat='${source:Package} ${source:Version}\n' "$package" |
      sed "s|^|${1##*/}: $package.txt; source: |; q"
  else
    echo "${1##*/}: no licence was found for this; add it before you ship"
  fi
}

# What every program of Lluna's holds of other people's, besides the libraries that it links.
compiled_in() {
  PATH=/usr/bin:$PATH command -v glad
  echo "$(pkg-config --variable=includedir cglm)/cglm/cglm.h"
  echo "$(pkg-config --variable=libdir glu)/libGLU.so"
  echo "$(pkg-config --variable=libdir libjpeg)/libjpeg.so"
  realpath "$ROOT"/build/share/fonts/*
  echo /usr/include/stb/stb_image.h
  if [ -d "$ROOT/build/pinned/luajit" ]; then
    echo "$ROOT/build/pinned/luajit/libluajit.a"
  fi
}

# write_licences OPENING: fills lib/licences for the files that stdin names, one a line.
write_licences() {
  local file
  install -Dm644 "$ROOT/LICENSE" lib/licences/lluna.txt
  {
    echo "$1 (lluna.txt) and holds the following, from unchanged sources."
    echo "Any library in lib/ can be replaced."
    echo "Each source package named is at https://snapshot.debian.org/."
    echo
    echo "$FALLBACK_LOADER: lluna.txt; source: Lluna"
    { cat && compiled_in; } | while read -r file; do copy_licence "$file"; done | sort -u
  } >lib/licences/README

  # Debian's files refer to these by name.
  for file in /usr/share/common-licenses/*; do
    if grep -qw -- "$file" lib/licences/*.txt; then
      install -m644 "$file" lib/licences/
    fi
  done
}
