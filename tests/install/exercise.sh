#!/usr/bin/env bash
# Uses the tacit that is installed under the prefix given, as a new user would.
set -euo pipefail
prefix=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH=$prefix/bin:$PATH XDG_DATA_DIRS=$prefix/share
taxi=$prefix/share/tacit/examples/taxi

# expect TEXT COMMAND...: the command succeeds, and prints the text.
expect() {
    local output
    output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
    printf 'expected "%s" from: %s\n%s\n' "$1" "${*:2}" "$output" >&2
    exit 1
}

# fetched HOST PORT PATH: a minimal system has no curl.
fetched() {
    exec 3<>"/dev/tcp/$1/$2"
    printf 'GET %s HTTP/1.1\r\nHost: %s:%s\r\n\r\n' "$3" "$1" "$2" >&3
    cat <&3
}

# completions WORD...: what bash offers for the last word.
completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=()
    _tacit tacit "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "[${COMPREPLY[*]}]"
}

for name in $(tacit demo | cut -d ' ' -f 1); do tacit demo "$name" >/dev/null; done
expect 'is_a(X, regFirm)' tacit demo taxi
expect 'is_a(X, regFirm)' tacit learn --kb "$taxi/knowledge.pl" "$taxi/decisions.csv"
expect deny tacit repl --kb "$prefix/share/tacit/kb/contacts.pl" \
    -g 'use_module(library(tacit)), is_a(parent, person), decide([subject(mum)], E), print(E)'
tacit init charles --kb "$taxi/knowledge.pl" >/dev/null
coproc server { exec tacit -C charles review --no-browser; }
server_id=$!
trap 'kill "$server_id"; rm -rf "$work"' EXIT
IFS=:/ read -r _ _ _ host port query <&"${server[0]}"
expect leaflet fetched "$host" "$port" "/$query"
expect parent_of fetched "$host" "$port" "/policy$query"
expect 'component(1.0,[2.0],[1.0])' swipl -f none --on-warning=status -t halt \
    -g 'use_module(library(tacit))' -g 'gmm_fit([[1], [3]], M, [max_components(1)]), print(M)'

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/tacit"
expect '[learn]' completions tacit lea
expect '[--leak-cost]' completions tacit learn --lea
expect '[taxi]' completions tacit demo tax
expect '[]' completions tacit learn --kb ''
zgrep -qF 'leak\-cost' "$prefix/share/man/man1/tacit.1.gz"
test -s "$prefix/share/doc/tacit/docs/commands.md"
