# Checks the archive in each root: read-only, under an odd name, through a link, and not as root.

LARGEST_ARCHIVE=60000000
UNPACKED="/opt/my tools: é"

# as_nobody ROOT FUNCTION [ARGUMENT...]
as_nobody() {
  inside "$1" setpriv --reuid=65534 --regid=65534 --clear-groups env HOME=/tmp/home \
    bash -euo pipefail -c "$(declare -f "$2"); $2 \"\$@\"" bash "${@:3}"
}

unpack() {
  rm -rf "${2:?}$UNPACKED" "$2"/tmp/*
  mkdir -p "$2$UNPACKED"
  tar --extract --strip-components=1 --directory="$2$UNPACKED" --file="$1"
  chmod -R a-w "$2$UNPACKED"
  ln -sfn "$UNPACKED/lluna" "$2/usr/bin/lluna"
}

# Fails if Lluna has loaded its own copy of a library that the machine has, or if a program that it
# starts could tell that it came from an archive.
check_isolation() {
  local library
  cat >/tmp/probe.lua <<'LUA'
local window = require("engine.native.window")
assert(window.open({ title = "", width = 1, height = 1, offscreen = true }))
io.write(io.open("/proc/self/maps"):read("*a"))
os.execute("env >/tmp/environment")
LUA
  lluna --lua /tmp/probe.lua >/tmp/maps
  grep -q libEGL_mesa /tmp/maps
  grep -o '/lib/fallback/.*' /tmp/maps | while read -r library; do
    if [ -n "$(find /usr/lib -name "${library##*/}")" ]; then
      echo "${library##*/}: the archive's was taken for the machine's" >&2
      exit 1
    fi
  done
  if grep -e '^LD_' -e /opt/ /tmp/environment; then
    return 1
  fi
}

# All that needs no picture.
work_undrawn() {
  lluna new /tmp/game --template platformer
  lluna export /tmp/game --output /tmp/out
  /tmp/out/game --version
}

play_exported() {
  lluna new /tmp/tilt --template tilt
  lluna export /tmp/tilt --output /tmp/tilt-out
  /tmp/tilt-out/tilt --headless --replay /tmp/tilt/spec/playthrough.recording
}

check_driver() {
  lluna check-gpu --output /tmp/report.txt
}

open_editor() {
  lluna new /tmp/sample --template sample
  DISPLAY=$1 timeout --foreground 300 lluna /tmp/sample
}

# Opens the editor from a root on a display outside it, and quits when it has drawn.
check_window() (
  local root=$1 display editor
  mkdir -p "$root.screen"
  exec {display}< <(exec Xvfb -displayfd 1 -noreset -screen 0 1280x720x24 -fbdir "$root.screen")
  trap "kill $!" EXIT
  read -r display <&"$display"
  export DISPLAY=:$display

  as_nobody "$root" open_editor "$DISPLAY" &
  editor=$!
  timeout 120 xdotool search --sync --onlyvisible --name 'sample.*Lluna' windowfocus --sync
  sleep 20
  cp "$root.screen/Xvfb_screen0" "$root.xwd"
  xdotool key ctrl+q
  wait $editor
  echo "The editor opened and quit; see $root.xwd"
)

check_archive() {
  local archive=$1 root
  echo "The archive has $(stat --format=%s "$archive") bytes"
  [ "$(stat --format=%s "$archive")" -le $LARGEST_ARCHIVE ]

  need_root bookworm bookworm
  need_root trixie trixie
  need_server_root server driver
  need_server_root glibc-only

  echo "The archive in glibc-only"
  unpack "$archive" "$WORK/glibc-only"
  as_nobody "$WORK/glibc-only" work_undrawn

  for root in "$WORK"/{server,bookworm,trixie}; do
    echo "The archive in ${root##*/}"
    unpack "$archive" "$root"
    as_nobody "$root" use_lluna lluna /tmp/work
    as_nobody "$root" play_exported
    as_nobody "$root" check_isolation
  done
  as_nobody "$WORK/server" check_driver
  check_window "$WORK/bookworm"
  check_window "$WORK/trixie"
}
