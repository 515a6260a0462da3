#compdef zuul

_zuul_world() {
    _alternative "bundled:bundled world:(${(@)${(f)"$(zuul list 2>/dev/null)"}%% *})" 'files:world file:_files -g "*.(toml|dat|sao)"'
}

local -a common=('(- *)'{-h,--help}'[print the help]' '(- *)--version[print the version]'
    '(-v --verbose)'{-v,--verbose}'[log what is being done]')
local -a budget=('--max-states[give up after this many states]:states:' '--timeout[give up after this long]:seconds:')
local -a commands=('play:play a world' 'list:name the bundled worlds' 'new:write a world to start from'
    'import:turn a Scott Adams game into a world' 'check:find mistakes and dead ends' 'solve:print a walkthrough' 'map:print a map')
local wins='*--wins[a game-over that prints this wins]:text:' command=play

if ((CURRENT == 2)); then
    _describe command commands
elif ((${commands[(I)${(b)words[2]}:*]})); then
    command=$words[2]
    shift words
    ((CURRENT--))
fi

case $command in
play)
    _arguments $common $wins '--seed[fix the luck of the game]:seed:' '--restore[start from a saved game]:name:' \
        '--transcript[add the dialogue to a file]:file:_files' '--echo[show piped commands]' '1:world:_zuul_world'
    ;;
new) _arguments $common '1:file:_files' ;;
import) _arguments $common $wins '(-o --output)'{-o,--output}'[write to this new file]:file:_files' '1:game:_files' ;;
check) _arguments $common $wins $budget '--fair[count a dead end as a failure]' '--json[print JSON]' '1:world:_zuul_world' ;;
solve) _arguments $common $wins $budget '--seed[win under this seed]:seed:' '1:world:_zuul_world' ;;
map) _arguments $common '--format[the language to write]:format:(dot mermaid)' '1:world:_zuul_world' ;;
esac
