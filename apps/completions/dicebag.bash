_dicebag() {
    local flag=$3
    [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]} # Bash makes a word of the = before a value.
    case $flag in
    -f | --file) compopt -o default ;;
    -n | --times | --seed | --dice | --sizes | --set) ;;
    --dialect) mapfile -t COMPREPLY < <(compgen -W 'roll20 foundry avrae' -- "$2") ;;
    *) mapfile -t COMPREPLY < <(compgen -W '--times --seed --total --json --file --interactive --dice --sizes
        --dialect --set --help --version --verbose' -- "$2") ;;
    esac
}
complete -F _dicebag dicebag
