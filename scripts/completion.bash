# shellcheck shell=bash
# Completion for bash. The names come from armbuild itself.

_armbuild_section() {
    "$1" "$2" --verbose 2>/dev/null | sed -n "/^$3:/,/^\$/{ /^[a-z]*:/{ /^$3:/!q; }; s/^  \([^ ]*\).*/\1/p; }"
}

_armbuild() {
    local program=$1 word=$2 before=$3 choices
    case $before in
    --profile | profile) choices=$(_armbuild_section "$program" list profiles) ;;
    build | plan | recipe) choices=$(_armbuild_section "$program" list recipes) ;;
    help) choices=$(_armbuild_section "$program" --help commands) ;;
    show) choices="profile recipe system" ;;
    cache) choices="list prune dir" ;;
    --board) choices=$(compgen -A hostname) ;;
    --source) choices="debian upstream" ;;
    --system) choices="host" ;;
    --preset) choices="minimal inference default full" ;;
    --product) choices="wheel libtorch" ;;
    --with) choices="torchvision torchaudio numpy scipy" ;;
    --bundle) choices="auto on off" ;;
    --swap) choices="auto off" ;;
    --until) choices="preflight system fetch prepare configure compile package verify" ;;
    -* | explain | verify) choices= ;;
    *) choices=$(_armbuild_section "$program" --help commands) ;;
    esac
    [[ $word != -* ]] || choices=$(_armbuild_section "$program" --help options)
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _armbuild armbuild
