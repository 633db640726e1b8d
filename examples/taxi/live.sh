#!/usr/bin/env bash
# The taxi story, on a running server. curl plays Charles's phone and the firms. It needs tacit on
# the path, and leaves nothing behind.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
scratch=$(mktemp -d)
trap 'kill "${server-}" 2>/dev/null && wait "$server"; rm -rf "$scratch"' EXIT
cd "$scratch"

cat >clinic.pl <<'END'
cuboid(clinic, box(52.0400, -0.7610, 52.0420, -0.7570), always).
policy(deny, _, see, charles, location, _, Context) :- inside(Context, clinic).
END
tacit init town/charles --owner charles --zone Europe/London \
    --kb "$here/knowledge.pl" --kb clinic.pl >/dev/null
declare -A secrets
for name in charles zCars qCabs aceTaxis shadyRides; do
    secrets[$name]=$(tacit login $name --each town)
done
exec 3< <(exec tacit serve --each town)
server=$!
read -r address <&3

# as NAME PATH [JSON]
as() { curl --silent --fail --user "$1:${secrets[$1]}" "$address$2" ${3:+--json "$3"}; }
# The first value of a member of some JSON.
member() { grep -oP "\"$1\": *\K(\"[^\"]*\"|[-0-9.]+)" | sed -n '1 { s/"//g; p }'; }

clock=$(($(date +%s) - 600))
go() {
    echo "Charles is $1."
    clock=$((clock + 60))
    as charles /owntracks "{\"_type\":\"location\",\"lat\":$2,\"lon\":$3,\"acc\":10,\"tst\":$clock}" >/dev/null
}
locate() {
    local told
    told=$(as "$1" /locate '{"owner":"charles","purpose":"pickup"}')
    if [[ $told == *lat* ]]; then
        echo "  $1 asks, and gets $(member lat <<<"$told"), $(member lon <<<"$told")."
    else
        echo "  $1 asks, and is told nothing."
    fi
}
say_once() {
    as charles "/questions/$(as charles /questions | member id)" '{"answer":"once"}' >/dev/null
    echo "  Charles says Once."
}

go "at the station" 52.0343 -0.7741
locate zCars
say_once
locate zCars
go "at the theatre" 52.0446 -0.7489
locate qCabs
say_once
locate qCabs

offer=$(tacit -C town/charles suggest --limit 1 | sed -n 1p)
echo "He is offered, and accepts: ${offer#*: }"
as charles /accept "{\"id\":\"${offer%% *}\"}" >/dev/null

go "in the park" 52.0561 -0.7203
locate aceTaxis
locate shadyRides
go "at the clinic" 52.0410 -0.7590
locate aceTaxis
