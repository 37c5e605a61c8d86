#!/usr/bin/env bash
# Checks that Lluna and its games work away from where they were built. It needs root, debootstrap
# and a Debian mirror, and takes many minutes, so CI leaves it out.
#
# usage: tools/check_shipping.sh FOLDER
#
# FOLDER takes everything that it makes. A bare Debian that is already there is used again.
set -euo pipefail

ROOT=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
mkdir -p "${1:?usage: tools/check_shipping.sh FOLDER}"
WORK=$(realpath "$1")
export XDG_CONFIG_HOME=$WORK/home XDG_STATE_HOME=$WORK/home XDG_DATA_HOME=$WORK/home

# inside ROOT COMMAND...: the mounts are in a namespace of their own, and end with the command.
inside() {
  unshare --mount sh -ec '
    mount -t proc proc "$1/proc"
    mount --rbind /dev "$1/dev"
    exec chroot "$@"' sh "$1" env -i -C / HOME=/root PATH=/usr/sbin:/usr/bin \
    DEBIAN_FRONTEND=noninteractive "${@:2}"
}

make_bare_root() {
  if [ ! -d "$WORK/bare" ]; then
    debootstrap --variant=minbase bookworm "$WORK/bare.new" >/dev/null
    inside "$WORK/bare.new" apt-get -qq install --yes --no-install-recommends \
      libgl1-mesa-dri libegl1 libgl1 libsdl2-2.0-0 >/dev/null
    mv "$WORK/bare.new" "$WORK/bare"
  fi
}

build_from_clone() {
  rm -rf "$WORK"/{clone,prefix,games,home,lluna.deb}
  git clone --quiet "$ROOT" "$WORK/clone"
  "$WORK/clone/dev" install "$WORK/prefix"
  mv "$("$WORK/clone/dev" package)" "$WORK/lluna.deb"
  rm -rf "$WORK/clone"
}

# use_lluna LLUNA FOLDER: creates, edits, tests, runs and exports a project.
use_lluna() {
  local lluna=$1 folder=$2
  "$lluna" new "$folder/game" --template sample
  cat >"$folder/edit.lua" <<'LUA'
local doc = require("editor").open("assets/main.scene")
doc:edit("Greet", function(scene) scene:create("Greeter"):add("Greeter") end)
doc:save()
LUA
  cat >"$folder/game/assets/greeter.lua" <<'LUA'
local Greeter = require("engine").behaviour("Greeter", {})
function Greeter:start() print("edited") end
return Greeter
LUA
  "$lluna" script "$folder/game" "$folder/edit.lua"
  "$lluna" test "$folder/game"
  "$lluna" run "$folder/game" --headless --frames 2 --size 64x64 | grep -x edited
  "$lluna" export "$folder/game" --output "$folder/out" --archive
  rm -r "$folder/game"
  "$folder/out/game" --headless --frames 2 --size 64x64 | grep -x edited
}

# Exports each game with the installed Lluna, and replays its recorded play in the bare root.
play_games() {
  local recording name
  rm -rf "$WORK/bare/opt/games"
  for recording in "$WORK"/prefix/lib/lluna/share/projects/*/spec/playthrough.recording; do
    name=$(basename "${recording%/spec/*}")
    "$WORK/prefix/bin/lluna" new "$WORK/games/$name" --template "$name"
    "$WORK/prefix/bin/lluna" export "$WORK/games/$name" --output "$WORK/bare/opt/games/$name"
    rm -r "$WORK/games/$name"
    du -sb "$WORK/bare/opt/games/$name"

    cp "$recording" "$WORK/bare/opt/games/$name.recording"
    local game=(inside "$WORK/bare" "/opt/games/$name/$name" --headless)
    "${game[@]}" --replay "/opt/games/$name.recording"
    "${game[@]}" --frames 30 --size 640x360 --screenshot "/opt/games/$name.png"
    echo "$name: played to its end in the bare root; see $WORK/bare/opt/games/$name.png"
  done
}

use_package() {
  local root=$WORK/with-package
  rm -rf "$root"
  cp -a "$WORK/bare" "$root"
  cp "$WORK/lluna.deb" "$root/tmp"
  inside "$root" apt-get -qq install --yes --no-install-recommends /tmp/lluna.deb >/dev/null
  inside "$root" sh -c '! command -v cc gcc'
  inside "$root" test -f /usr/share/applications/lluna.desktop
  inside "$root" runuser -u nobody -- env HOME=/tmp/home \
    bash -euo pipefail -c "$(declare -f use_lluna); use_lluna lluna /tmp/work"
}

make_bare_root
build_from_clone
use_lluna "$WORK/prefix/bin/lluna" "$WORK/games"
play_games
use_package
echo "All passed."
