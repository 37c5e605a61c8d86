# Builds pinned source releases, once for each user, and links them into build/pinned.

PINNED_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/lluna
SOURCE_SUITE=trixie
# Keeps every file that Debian has published, under its SHA-1.
SOURCE_ARCHIVE=https://snapshot.debian.org/file

# Downloads a package's upstream tarball from this machine's Debian mirror, if it has one. The apt
# configuration is a private one, so nothing of the machine's changes.
download_from_mirror() (
  local apt=$PWD/apt mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [ -n "$mirror" ] || return 1
  mkdir -p "$apt"/{lists/partial,cache}
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
    "$mirror $SOURCE_SUITE main" >"$apt/sources.list"
  local private=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${private[@]}" update && apt-get "${private[@]}" source --download-only --tar-only "$1"
)

# unpack_source PACKAGE TARBALL SHA1 SHA256: unpacks it into source/ in the current folder.
unpack_source() {
  local package=$1 tarball=$2 sha1=$3 sha256=$4
  download_from_mirror "$package" >&2 || true
  if [ ! -f "$tarball" ]; then
    /usr/lib/apt/apt-helper -qq -o "APT::Sandbox::User=$(id -un)" download-file \
      "$SOURCE_ARCHIVE/$sha1" "$PWD/$tarball" >&2 || true
  fi

  if [ ! -f "$tarball" ]; then
    echo "$tarball: this could not be downloaded" >&2
    return 1
  elif [ "$(sha256sum <"$tarball")" != "$sha256  -" ]; then
    echo "$tarball: this is not the file that was pinned, whose SHA-256 is $sha256" >&2
    return 1
  fi
  mkdir source
  tar --extract --no-same-owner --strip-components=1 --directory=source --file="$tarball"
}

# need_pinned NAME VERSION BUILDER: leads build/pinned/NAME to what the function BUILDER, run in an
# empty folder, leaves in result/. A change to that function builds it again.
need_pinned() (
  local name=$1 version=$2 builder=$3 recipe cached scratch
  recipe=$({ declare -f "$builder" && cc --version; } | cksum)
  cached=$PINNED_CACHE/$name-$version-${recipe% *}
  if [ ! -d "$cached" ]; then
    echo "Building $name $version into $cached" >&2
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch" "$cached.$$"' EXIT
    cd "$scratch"
    "$builder"
    mkdir -p "$PINNED_CACHE"
    mv result "$cached.$$"
    # Another checkout may have got there first.
    [ -d "$cached" ] || mv --no-target-directory "$cached.$$" "$cached"
  fi
  mkdir -p "$ROOT/build/pinned"
  ln -sfn "$cached" "$ROOT/build/pinned/$name"
)
