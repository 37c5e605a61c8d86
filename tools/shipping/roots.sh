# Makes and enters small Debian systems under $WORK.

# inside ROOT COMMAND...: the mounts are in a namespace of their own, and end with the command.
inside() {
  unshare --mount sh -ec '
    mount -t proc proc "$1/proc"
    mount --rbind /dev "$1/dev"
    exec chroot "$@"' sh "$1" env -i -C / HOME=/root PATH=/usr/sbin:/usr/bin \
    DEBIAN_FRONTEND=noninteractive "${@:2}"
}

# need_root NAME SUITE [PACKAGE...]: the least Debian with Mesa, and those packages.
need_root() {
  local root=$WORK/$1 base=$WORK/$2
  if [ ! -d "$base" ]; then
    debootstrap --variant=minbase "$2" "$base.new" >/dev/null
    inside "$base.new" apt-get -qq install --yes --no-install-recommends \
      libgl1-mesa-dri libegl1 libgl1 >/dev/null
    mv "$base.new" "$base"
  fi
  if [ ! -d "$root" ]; then
    cp -a "$base" "$root.new"
    inside "$root.new" apt-get -qq install --yes --no-install-recommends "${@:3}" >/dev/null
    mv "$root.new" "$root"
  fi
}

# copy_out FROM TO FILE...: copies files, and the libraries that they link, from root to root.
copy_out() {
  local file
  { printf '%s\n' "${@:3}" && inside "$1" ldd "${@:3}" | grep -o '/[^ :]*'; } | sort -u |
    while read -r file; do
      mkdir -p "$2${file%/*}"
      inside "$1" cat "$file" </dev/null | install /dev/stdin "$2$file"
    done
}

# need_server_root NAME [driver]: no package at all, but glibc, a shell's few tools, and perhaps
# Mesa's EGL vendor library. It has no libglvnd, and no ld.so.cache.
need_server_root() {
  local root=$WORK/$1 base=$WORK/bookworm libraries
  libraries=/usr/lib/$(cc -dumpmachine)
  if [ -d "$root" ]; then
    return
  fi
  mkdir -p "$root.new"/{proc,dev,usr/{bin,lib,lib64}}
  mkdir -m1777 "$root.new/tmp"
  ln -s usr/{bin,lib,lib64} "$root.new"
  copy_out "$base" "$root.new" /usr/bin/{bash,sh,env,cat,find,grep,rm,tar,gzip,setpriv} \
    "$libraries"/{ld-linux-*,lib{m.so.6,dl.so.2,pthread.so.0,rt.so.1}}
  if [ "${2:-}" = driver ]; then
    copy_out "$base" "$root.new" "$libraries"/{libEGL_mesa.so.0,dri/swrast_dri.so}
    install -Dm644 {"$base","$root.new"}/usr/share/glvnd/egl_vendor.d/50_mesa.json
  fi
  mv "$root.new" "$root"
}
