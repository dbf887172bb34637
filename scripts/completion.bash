# shellcheck shell=bash
# Completion for bash. The words come from armbuild itself; where it has none, bash offers files.

_armbuild() {
    local words line=${COMP_LINE:0:COMP_POINT}
    # Bash's own words would end at the colon of debian:13.
    read -ra words <<<"${line//=/ }"
    [[ $line != *[\ =] ]] || words+=("")
    if [[ ${words[-2]} == --board ]]; then
        mapfile -t COMPREPLY < <(compgen -A hostname -- "$2")
        return
    fi
    mapfile -t COMPREPLY < <("$1" complete-word "${words[@]:1}" 2>/dev/null)
    COMPREPLY=("${COMPREPLY[@]#"${words[-1]%"$2"}"}")
}

complete -o default -F _armbuild armbuild
