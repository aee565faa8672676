#!/usr/bin/env bash
# bundle.sh BUILD FOLDER: makes FOLDER a mipsoc that runs on any Linux, with all that it loads.
set -euo pipefail
build=$1 bundle=$2
lib=$bundle/lib

rm -rf "$bundle"
cmake --install "$build" --prefix "$bundle/installed" --strip >/dev/null
mkdir -p "$bundle/bin" "$lib"/{gconv,locale/C.utf8,fonts}
mv "$bundle/installed/share" "$bundle"
find "$bundle/installed" -type f \( -name mipsoc -o -name '*.so' \) -exec mv -t "$lib" {} +
rm -r "$bundle/installed"
strip -o "$bundle/bin/mipsoc" "$build/mipsoc_launcher"

# take FILE PLACE: copies a file of the system's, and the licence of its package.
taken=()
take() {
  cp -L "$1" "$2"
  taken+=("*$(readlink -f "$1" | sed 's|^/usr||')") # dpkg knows some by /lib, and some by /usr/lib
}

while read -r name _ path _; do
  case $name in
    /*) take "$name" "$lib/ld.so" ;;
    lib*) take "$path" "$lib/$name" ;;
  esac
  if [[ $name == libc.so.* ]]; then system=$(dirname "$(readlink -f "$path")"); fi
done < <(ldd "$lib/mipsoc")

# What the C library loads later: the encodings of source files, and the locale of names in zips.
take "$system/gconv/UTF-16.so" "$lib/gconv"
take "$system/gconv/CP1252.so" "$lib/gconv"
cat >"$lib/gconv/gconv-modules" <<'END'
alias WINDOWS-1252// CP1252//
module CP1252// INTERNAL CP1252 1
module INTERNAL CP1252// CP1252 1
END
for encoding in UTF-16{,LE,BE}; do
  printf 'module %s UTF-16 1\n' "$encoding// INTERNAL" "INTERNAL $encoding//"
done >>"$lib/gconv/gconv-modules"
cp /usr/lib/locale/C.utf8/LC_CTYPE "$lib/locale/C.utf8"

# The games' font, drawn as Debian draws it. The host's come too, for a browser that mipsoc opens.
take /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf "$lib/fonts"
cat >"$lib/fonts/fonts.conf" <<'END'
<fontconfig>
  <dir prefix="relative">.</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <match><edit name="hintstyle" mode="append"><const>hintslight</const></edit></match>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
</fontconfig>
END

mkdir "$bundle/share/licences"
# libarchive is linked into the program, with what it needs for zips.
for package in $(dpkg-query -S "${taken[@]}" '*/libarchive.a' '*/lib'{bz2,lzma,zstd,nettle}.a | cut -d : -f 1); do
  if [[ -f /usr/share/doc/$package/copyright ]]; then
    cp "/usr/share/doc/$package/copyright" "$bundle/share/licences/$package"
  fi
done
