# Sourced by the scripts beside it, which then work in the project's root.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source installer/packages.sh

# Outside the clone, so that a fresh clone finds it filled.
DEV_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/flowbench-dev

# build BUILD_TESTING [CMAKE_BUILD_OPTIONS...]
build() {
    cmake --preset release -D BUILD_TESTING="$1" --log-level=WARNING
    cmake --build --preset release --parallel "$(nproc)" "${@:2}"
}

# python_tools REQUIREMENTS_FILE...: sets TOOLS to the programs of an environment with these requirements.
python_tools() {
    local file options=() folder
    folder=$DEV_CACHE/python-$({ python3 --version; cat "$@"; } | sha256sum | cut -c1-16)
    if [[ ! -e $folder/.complete ]]; then
        for file in "$@"; do options+=(-r "$file"); done
        python3 -m venv --clear "$folder"
        "$folder/bin/pip" install --quiet "${options[@]}"
        touch "$folder/.complete"
    fi
    TOOLS=$folder/bin
}
