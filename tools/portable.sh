# Makes the libraries that the archive cannot take from Debian 12 as they are, and checks that
# nothing in it needs a newer system than Ubuntu 22.04.

PINNED_SDL=2.32.4+dfsg

# The newest version of each library's symbols that may be asked of a machine: glibc 2.35, GCC 12.
NEWEST_SYMBOLS="GLIBC_2.35 GLIBCXX_3.4.30 CXXABI_1.3.13 GCC_12.0.0"

# Debian's SDL2 links X11, Wayland, PulseAudio and more. This one loads them if they are there.
build_sdl() {
  unpack_source libsdl2 "libsdl2_$PINNED_SDL.orig.tar.gz" 6149e281f0be0a48f9f45f070d35c26a12e464ae \
    d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  (
    cd source
    ./configure --quiet CFLAGS=-O2 --disable-{static,rpath,dependency-tracking} \
      --disable-{audio,render,video-kmsdrm,video-vulkan}
    # Without one's headers, configure would leave it out and go on.
    for feature in VIDEO_DRIVER_{X11,WAYLAND}_DYNAMIC VIDEO_OPENGL_{EGL,GLX}; do
      grep -q "^#define SDL_$feature " include/SDL_config.h ||
        { echo "SDL2 would lack $feature" && exit 1; }
    done
    make --silent -j"$(nproc)" build/libSDL2.la >/dev/null
  ) >&2
  install -D --strip source/build/.libs/libSDL2-2.0.so.0 result/libSDL2-2.0.so.0
  cat source/{LICENSE.txt,src/hidapi/LICENSE-bsd.txt,src/video/yuv2rgb/LICENSE} >result/COPYRIGHT
}

# relink SONAME PACKAGE STATIC_LIBRARY [OPTION...]: Debian 12's libstdc++ and Expat need glibc 2.36
# for arc4random alone. Linked again, they take that from libbsd.
relink() {
  install -Dm644 "/usr/share/doc/$2/copyright" result/COPYRIGHT
  cc -shared -s -o "result/$1" -Wl,--no-undefined,-soname,"$1" "${@:4}" \
    -Wl,--whole-archive "$(cc -print-file-name="$3")" -Wl,--no-whole-archive -l:libbsd.so.0 -lm
}

relink_libstdcxx() {
  relink libstdc++.so.6 libstdc++6 libstdc++.a -shared-libgcc \
    -Wl,--version-script="$(cc -print-file-name=libstdc++_pic.map)"
}

relink_expat() {
  relink libexpat.so.1 libexpat1 libexpat.a
}

source_version() {
  dpkg-query --show --showformat='${source:Version}\n' "$1" | sed -n 1p
}

need_portable_libraries() {
  need_pinned libsdl2 "$PINNED_SDL" build_sdl
  need_pinned gcc-12 "$(source_version libstdc++-12-pic)" relink_libstdcxx
  need_pinned expat "$(source_version libexpat1-dev)" relink_expat
}

# Fails, naming each file and version, if an ELF file under the folder asks for too new a symbol.
check_symbol_versions() {
  local file version family newest status=0
  while IFS= read -rd '' file; do
    for version in $(objdump -p "$file" 2>/dev/null | awk '/^ +0x.* [0-9]+ / { print $4 }'); do
      family=${version%%_*}
      newest=$(grep -o "\b${family}_[0-9.]*" <<<"$NEWEST_SYMBOLS") || continue
      # A version with a word for a number, such as GLIBC_PRIVATE, sorts last.
      if [[ $version != CXXABI_[A-Z]* ]] && ! sort -CV <<<"$version"$'\n'"$newest"; then
        echo "${file#"$1/"}: it needs $version, and a machine may have no more than $newest" >&2
        status=1
      fi
    done
  done < <(LC_ALL=C grep --recursive --files-with-matches --null --text $'^\x7fELF' "$1")
  return $status
}
