#!/usr/bin/env bash
# Uses the household that the Debian package's install script made, and then purges the package.
# `clean_root.sh` runs it as root, in a system that has no systemd to start the service.
set -euo pipefail

tacit invite noor --url https://where.example.org >/dev/null
secret=$(tacit login noor)

read -ra command < <(sed -n 's|^ExecStart=||p' /lib/systemd/system/tacit.service |
    sed 's|8470|0|; s|[$]TACIT_FLAGS||')
exec 3< <(exec setpriv --reuid=tacit --regid=tacit --clear-groups --reset-env "${command[@]}")
server=$!
read -r address <&3
curl --silent --show-error --fail --user "noor:$secret" "$address/owntracks" \
    --data '{"_type": "location", "lat": 52.37, "lon": 4.89, "tst": 1741075200}' >/dev/null
kill $server

apt-get purge -qq tacit >/dev/null
test -s /var/lib/tacit/noor/policy.pl
