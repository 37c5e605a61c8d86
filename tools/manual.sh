# Makes the manual's reference pages, and renders the manual as a static site.

make_reference() {
  (cd "$ROOT" && build/lluna --lua tools/make_reference.lua)
}

make_site() {
  cd "$ROOT"
  mkdocs build --strict --quiet
  if grep -rlE --include='*.html' --include='*.css' \
    '(src=|<link[^>]* href=|url\(|@import )["'\'']?(https?:)?//' build/site; then
    echo "Those pages fetch files from another host." >&2
    return 1
  fi
  echo "The site is at build/site/index.html. Its search works only from a web server."
}
