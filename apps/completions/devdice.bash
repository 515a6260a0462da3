_devdice() {
    local words='stats run range design' word
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $word in
        stats) words='--dialect --set --at-least --at-most --exact --summary --plot --against --depth --for --simulate --seed --csv --svg --json' ;;
        run) words='-e --set --watch --at-least --at-most --exact --summary --plot --against --given --csv --svg --json' ;;
        range) words='--all --nonstandard --negate --mixed --sizes --limit --count --sort --even --chart --svg --json' ;;
        design) words='--run --for --output --set --range --mean --sd --chance --success --like --curve --sizes --max-dice --plain --limit --svg --json' ;;
        *) continue ;;
        esac
        break
    done
    local flag=$3
    [[ $flag == = ]] && flag=${COMP_WORDS[COMP_CWORD - 2]} # Bash makes a word of the = before a value.
    case $flag in
    --svg | --curve | --run) compopt -o default ;;
    --sort) mapfile -t COMPREPLY < <(compgen -W 'fewest flat peaked' -- "$2") ;;
    --dialect) mapfile -t COMPREPLY < <(compgen -W 'roll20 foundry avrae' -- "$2") ;;
    --plot) mapfile -t COMPREPLY < <(compgen -W 'mean success' -- "$2") ;;
    --against | --given | --output | --success) ;;
    -e | --set | --depth | --for | --simulate | --seed | --sizes | --limit | --range | --mean | --sd | --chance | --like | --max-dice) ;;
    *)
        if [[ $words == -e* && $2 != -* ]]; then
            compopt -o default
        else
            mapfile -t COMPREPLY < <(compgen -W "$words --help --version --verbose" -- "$2")
        fi
        ;;
    esac
}
complete -F _devdice devdice
