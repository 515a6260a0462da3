_zuul() {
    local flags='--seed --restore --transcript --echo --wins' words= command=${COMP_WORDS[1]}
    ((COMP_CWORD > 1)) || command= words='play list new import check solve map'
    case $command in
    list | new) flags= ;;
    check) flags='--fair --json --max-states --timeout --wins' ;;
    import) flags='--output --wins' ;;
    solve) flags='--seed --max-states --timeout --wins' ;;
    map) flags='--format' ;;
    esac
    case $3 in
    --transcript | -o | --output | new | import) compopt -o default ;;
    --format) mapfile -t COMPREPLY < <(compgen -W 'dot mermaid' -- "$2") ;;
    --seed | --restore | --max-states | --timeout | --wins | list) ;;
    *)
        if [[ $2 == -* ]]; then
            mapfile -t COMPREPLY < <(compgen -W "$flags --help --version --verbose" -- "$2")
        else
            compopt -o plusdirs -o filenames
            words+=" $(zuul list 2>/dev/null | cut -d ' ' -f 1)"
            mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; compgen -f -- "$2" | grep -iE '\.(toml|dat|sao)$')
        fi
        ;;
    esac
}
complete -F _zuul zuul
