# Installs the Debian packages that a command needs, or names them on another distribution.

# One line a dependency: the group that needs it, its Debian package, and its usual name.
DEPENDENCIES="
build build-essential a C11 and C++ compiler, and make
build premake4 premake 5 (or 4)
build pkg-config pkg-config
build python3-glad glad 2
build fontconfig fontconfig
build libluajit-5.1-dev LuaJIT 2.1
build libsdl2-dev SDL2
build libsdl2-image-dev SDL2_image
build libassimp-dev Assimp 5
build libmeshoptimizer-dev meshoptimizer
build libglu1-mesa-dev GLU
build libtinygltf-dev tinygltf
build libfontconfig-dev fontconfig's library
build libfreetype-dev FreeType
build libharfbuzz-dev HarfBuzz
build libfribidi-dev FriBidi
build libunibreak-dev libunibreak
build libopenal-dev OpenAL Soft
build libpulse-dev PulseAudio's client library
build libsndfile1-dev libsndfile
build libmpg123-dev mpg123
build libbullet-dev Bullet
build libcglm-dev cglm
build libstb-dev stb
build libxxhash-dev xxHash
build libsimdjson-dev simdjson
build libzstd-dev zstd
build libgl1-mesa-dri an OpenGL 4.5 driver
build libegl1 EGL
build lua-cjson lua-cjson for Lua 5.1
build lua-luv luv for Lua 5.1
build lua-argparse argparse for Lua 5.1
build lua-busted busted for Lua 5.1
build fonts-inter the Inter font
build fonts-dejavu-core the DejaVu fonts
build fonts-material-design-icons-iconfont the Material Icons font
test check Check
test fonts-droid-fallback a font with Chinese and Japanese
test git git
test locales localedef and its sources
test xvfb Xvfb
test xauth xauth
test xdotool xdotool
test openbox Openbox
test pulseaudio PulseAudio
test pulseaudio-utils pactl and parec
lint clang-format clang-format
lint clang-tidy clang-tidy
lint lua-check luacheck
lint glslang-tools glslangValidator
site mkdocs MkDocs
site mkdocs-material Material for MkDocs
site python3-pymdownx PyMdown Extensions
"

# Prints the lines of DEPENDENCIES that belong to the given groups.
dependencies_of() {
  local group
  for group in "$@"; do
    grep "^$group " <<<"$DEPENDENCIES"
  done
}

apt_as_root() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [ "$(id -u)" -ne 0 ]; then
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" "$@" >&2
}

need_packages() {
  if ! grep -qsx 'ID=debian' "${OS_RELEASE:-/etc/os-release}"; then
    echo "This is not Debian, so nothing is installed for you. Lluna needs, with headers:" >&2
    dependencies_of "$@" | cut -d' ' -f3- | sed 's/^/  /' >&2
    return
  fi

  local installed missing
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' |
    sed -n 's/^installed //p')
  mapfile -t missing < <(dependencies_of "$@" | cut -d' ' -f2 | grep -vxFf <(echo "$installed"))
  if [ ${#missing[@]} -gt 0 ]; then
    echo "Installing missing packages: ${missing[*]}" >&2
    apt_as_root update
    apt_as_root install --yes --no-install-recommends "${missing[@]}"
  fi
}
