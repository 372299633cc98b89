# Sourced by the scripts beside it, which then work in the project's root.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source installer/packages.sh

# Outside the clone, so that a fresh clone finds it filled.
DEV_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/flowbench-dev

PRESET=release

# phase NAME COMMAND...: runs the command, and then prints how long it took.
phase() {
    local start=$SECONDS
    echo "== $1"
    "${@:2}"
    echo "== $1 took $((SECONDS - start)) s"
}

# build BUILD_TESTING [CMAKE_BUILD_OPTIONS...]
build() {
    cmake --preset "$PRESET" -D BUILD_TESTING="$1" --log-level=WARNING
    cmake --build --preset "$PRESET" --parallel "$(nproc)" "${@:2}"
}

# Sets TOOLS to the programs of an environment that has the test tools and the packages of a task.
python_tools() {
    local tools=tests/requirements.txt runtime=resources/runtime/python/requirements.txt folder
    folder=$DEV_CACHE/python-$({ python3 --version; cat $tools $runtime installer/published_tools.py; } | sha256sum | cut -c1-16)
    if [[ ! -e $folder/.complete ]]; then
        python3 -m venv --clear "$folder"
        "$folder/bin/pip" install --quiet -r $tools
        "$folder/bin/pip" install --quiet --no-deps -r $runtime
        "$folder/bin/python" installer/published_tools.py
        touch "$folder/.complete"
    fi
    TOOLS=$folder/bin
}

# pinned_environment NAME REQUIREMENTS: makes build/environments/NAME an environment with just those packages.
pinned_environment() {
    local folder
    folder=$DEV_CACHE/$1-$({ python3 --version; cat "$2"; } | sha256sum | cut -c1-16)
    if [[ ! -e $folder/.complete ]]; then
        python3 -m venv --clear "$folder"
        "$folder/bin/pip" install --quiet --no-deps -r "$2"
        touch "$folder/.complete"
    fi
    mkdir -p build/environments
    ln -sfn "$folder" "build/environments/$1"
}
