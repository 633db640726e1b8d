#!/usr/bin/env bash
# Installs the build given, moves the installation, and uses it with the checkout out of sight.
set -euo pipefail
build=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$build" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved here"
mv "$scratch/first" "$prefix"
cp "$root/tests/install/exercise.sh" "$scratch"
cd "$scratch"

if unshare --map-root-user --mount true 2>/dev/null; then
    # shellcheck disable=SC2016
    unshare --map-root-user --mount sh -ec \
        'mount -t tmpfs none "$1"; mount -t tmpfs none "$2"; ./exercise.sh "$3"' \
        - "$build" "$root" "$prefix"
else
    echo "There are no user namespaces here, so the checkout stays in sight."
    ./exercise.sh "$prefix"
fi

# The man page is sound, and has every flag that any command's help has.
page=$(LC_ALL=C man --warnings -l "$prefix/share/man/man1/tacit.1.gz" 2>warnings)
diff /dev/null warnings
for command in $("$prefix/bin/tacit" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
    for word in "$command:" $("$prefix/bin/tacit" "$command" --help | grep -o -- '--[a-z-]*'); do
        [[ $page == *"$word"* ]] || { echo "the man page lacks $word"; exit 1; }
    done
done
