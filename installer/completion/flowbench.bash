# shellcheck shell=bash
# Where the program knows no word, files are offered.
_flowbench() {
    mapfile -t COMPREPLY < <("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _flowbench flowbench
