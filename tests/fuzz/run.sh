#!/usr/bin/env bash
# Fuzzes the readers under ASan and UBSan. Arguments go to libFuzzer, as in `-max_total_time=600`.
set -euo pipefail
# shellcheck source=tests/setup.sh
source "$(dirname "$0")/../setup.sh"

install_packages build test fuzz
# RapidJSON adds offsets to a null pointer, and does not use the result.
configure build-fuzz -DTACIT_TESTS=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined \
                       -fno-sanitize=pointer-overflow -fno-sanitize-recover=all"
build build-fuzz --target fuzz_readers
mkdir -p "$root/build-fuzz/corpus"
cd "$root/tests/fuzz"
gzip <seeds/access.log >"$root/build-fuzz/corpus/log.gz"
zip -q - seeds/{access,opa}.log >"$root/build-fuzz/corpus/logs.zip"
cd "$root/build-fuzz"
# Terms are interned for good, which is no leak.
tests/fuzz_readers -max_len=2000 -max_total_time=120 -detect_leaks=0 -timeout=10 "$@" \
    corpus "$root/tests/fuzz/seeds" "$root/tests/data/traces" "$root/examples"
