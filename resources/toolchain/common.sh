# shellcheck shell=bash
# What qt-wasm and qt-windows share. Each builds Qt from source, once, into a cache outside the checkout, and prints the
# folder that holds it. To use that kit, read the file "environment" in the folder into a shell.
#
# The .lock files name every download, with its SHA-256. Ready programs and libraries come from conda-forge, and the
# source of Qt comes from Debian.
exec 3>&1 >&2 # Only the folder's name goes to standard output.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# Sets `kit` to the folder for the kit $1. Its name depends on standard input, so other versions get another folder.
choose_kit() {
    kit=${XDG_CACHE_HOME:-$HOME/.cache}/minikafka/$1-$(sha256sum | cut -c1-12)
    mkdir -p "$kit"
}

# Runs a step, unless it has been finished before. A build that was stopped goes on with its last step.
once() {
    local done_mark=$kit/done-$1
    if [[ -e $done_mark ]]; then return; fi
    echo "$(basename "$kit"): $1"
    "${@:2}"
    touch "$done_mark"
}

# Installs the packages of $1.lock into the folder $1 of the kit. The other arguments go to micromamba.
conda_packages() {
    if ! command -v micromamba >/dev/null; then
        echo "This build fetches some of its tools with micromamba, which is not installed." \
            "https://mamba.readthedocs.io says how to install it."
        exit 1
    fi
    local checksum file
    echo @EXPLICIT >"$kit/$1.txt"
    while read -r checksum file; do
        echo "https://conda.anaconda.org/conda-forge/$file#sha256:$checksum"
    done <"$here/$1.lock" >>"$kit/$1.txt"
    rm -rf "${kit:?}/$1"
    micromamba create --yes --quiet --prefix "$kit/$1" --file "$kit/$1.txt" "${@:2}"
}

# Builds and installs the module $1 of Qt. The other arguments are the command that configures it.
qt_module() {
    local checksum file work=$kit/work-$1
    read -r checksum file < <(grep " $1/" "$here/sources.lock")
    mkdir -p "$work/source" "$work/build"
    curl --fail --silent --show-error --location --output "$work/source.tar.xz" \
        "https://deb.debian.org/debian/pool/main/q/$file"
    echo "$checksum  $work/source.tar.xz" | sha256sum --check --quiet
    tar --extract --file "$work/source.tar.xz" --directory "$work/source" --strip-components 1
    (cd "$work/build" && "${@:2}" && cmake --build . --parallel "$(nproc)" && cmake --install . >/dev/null)
    rm -rf "$work"
}
