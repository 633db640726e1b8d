#!/usr/bin/env bash
# Installs a .deb in a minimal Debian 12, with its dependencies and nothing else, and uses it there.
# It needs root, debootstrap and a network, so it is not among the tests.
set -euo pipefail
package=${1:?usage: clean_root.sh PACKAGE.deb [MIRROR]}
system=$(mktemp -d)
trap 'rm -rf --one-file-system "$system"' EXIT
chmod 755 "$system"

debootstrap --variant=minbase bookworm "$system" "${@:2}" >/dev/null
cp "$package" "$system/tmp/tacit.deb"
cp "$(dirname "$0")"/{exercise,household}.sh "$system/tmp"
unshare --mount --pid --fork --root="$system" --mount-proc sh -ec '
    export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
    apt-get update -qq
    apt-get install -qq --no-install-recommends /tmp/tacit.deb >/dev/null
    setpriv --reuid=nobody --regid=nogroup --clear-groups --reset-env /tmp/exercise.sh /usr
    /tmp/household.sh'
echo "$package works in a clean system."
