# shellcheck shell=bash
# Installing packages and building, for `run` and the tests. It writes to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# install_packages PURPOSE...: installs what packages.txt lists for them, if it is missing.
install_packages() {
    local purpose package missing=() as_root=()
    while read -r purpose package; do
        [[ " $* " == *" $purpose "* ]] || continue
        # shellcheck disable=SC2016
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done <"$root/src/cmake/packages.txt"
    ((${#missing[@]})) || return 0

    if ! grep -qsx 'ID=debian' /etc/os-release; then
        [[ -e $root/build/build.ninja ]] ||
            echo "tacit needs your system's equivalents of these Debian packages: ${missing[*]}"
        return 0
    fi
    echo "Installing the Debian packages that tacit needs: ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
        command -v sudo >/dev/null || { echo "That needs root. Install them, and try again."; exit 2; }
    fi
    "${as_root[@]}" apt-get update -qq </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null
} >&2

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || { echo "$output"; exit 2; }
} >&2

# configure FOLDER [CMAKE_OPTION]...
configure() {
    local folder=$root/$1 generator=(-G Ninja)
    [[ -e $folder/CMakeCache.txt ]] && generator=()
    quietly cmake -S "$root" -B "$folder" "${generator[@]}" "${@:2}"
}

# build FOLDER [CMAKE_BUILD_OPTION]...
build() {
    cmake --build "$root/$1" --parallel "$(nproc)" "${@:2}"
} >&2
