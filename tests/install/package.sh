#!/usr/bin/env bash
# Packages the build given, and checks that apt could install the .deb and what it would bring.
set -euo pipefail
build=$1
dpkg-query --show swi-prolog-nox >/dev/null 2>&1 || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
depends=$(dpkg-deb --field tacit_*.deb Depends)
echo "Depends: $depends"
for package in swi-prolog-nox swi-prolog-abi- tzdata libcctz libstdc++; do
    [[ $depends == *"$package"* ]] || { echo "it does not depend on $package"; exit 1; }
done
apt-get --simulate --no-install-recommends install ./tacit_*.deb >/dev/null

dpkg-deb --extract tacit_*.deb root
root/usr/bin/tacit demo taxi >/dev/null

# The service is there, and its command starts with an empty folder.
dpkg-deb --info tacit_*.deb postinst | grep -q 'systemctl'
read -ra command < <(sed -n 's|^ExecStart=|root|p' root/lib/systemd/system/tacit.service |
    sed 's|/var/lib/tacit|state|; s|8470|0|; s|[$]TACIT_FLAGS||')
exec 3< <(exec "${command[@]}")
server=$!
read -r address <&3
curl --silent --fail "$address/health" || { kill $server; exit 1; }
kill $server
