#compdef devdice

local state
local -a common=('(- *)'{-h,--help}'[print the help]' '(- *)--version[print the version]'
    '(-v --verbose)'{-v,--verbose}'[log what is being done]')
local -a output=('--json[print JSON]' '--svg[write the chart as SVG]:file:_files')
local -a report=('(--at-most)--at-least[show the chance of each value or more]'
    '(--at-least)--at-most[show the chance of each value or less]' '--exact[show fractions]'
    '--summary[show the figures without the outcomes]' '--csv[print CSV]'
    '(--at-least --at-most --summary)--plot[chart one figure against the loops]:figure, or a chance such as >=15:(mean success)'
    '--against[draw lines with this name running across]:name:')
local sizes='--sizes[the dice at hand]:sizes, such as 4,6,30:'

_arguments $common \
    '1:command:((stats\:"show the exact odds of rolls" run\:"run an AnyDice program" range\:"find the dice for a range" design\:"find rolls that behave as wanted"))' \
    '*::argument:->command' && return

[[ $state == command ]] && case $words[1] in
stats)
    _arguments $common $output $report \
        '--dialect[read rolls as another table does]:dialect:(roll20 foundry avrae)' \
        '*--set[give a name its number]:name and number, such as str=3:' \
        '--depth[let one die explode at most this often]:depth:' \
        '*--for[one result for each value of a name]:name and range, such as n=1..10:' \
        '--simulate[estimate from this many rolls]:rolls:' \
        '--seed[make the estimate the same each time]:seed:' \
        '*: :_guard "^-*" "roll, such as 4d6dl1"'
    ;;
run)
    _arguments $common $output $report \
        '(1 --watch)-e[run this text]:program:' \
        '*--set[replace the first assignment to a variable]:name and value, such as LEVEL=5:' \
        '--given[show the other parts of a joint output, given this one]:part:' \
        '(-e)--watch[run the file again whenever it is saved]' \
        '(-e)1:program:_files'
    ;;
range)
    _arguments $common $output $sizes \
        '--all[list the first 50 rolls, and count them all]' \
        '--nonstandard[allow sizes such as d3]' \
        '--negate[allow the dice to be subtracted]' \
        '--mixed[allow several sizes in one roll]' \
        '--limit[list at most this many rolls]:rolls:' \
        '--count[print only the number of rolls]' \
        '--sort[which rolls come first]:order:(fewest flat peaked)' \
        '--even[make every value equally likely]' \
        '--chart[chart the rolls side by side]' \
        '1: :_guard "^-*" "range, such as 5..15"'
    ;;
design)
    _arguments $common $output $sizes \
        '--range[the range to cover]:range, such as 3..18:' \
        '--mean[the mean to aim for]:mean:' \
        '--sd[the standard deviation to aim for]:standard deviation:' \
        '*--chance[a chance to aim for]:test and chance:' \
        '--success[the chance of success to aim for]:chance:' \
        '--run[tune this AnyDice program]:file:_files' \
        '*--for[the values to try for a name]:name and values, such as n=1..10:' \
        '--output[the output to tune]:name or position:' \
        '*--set[fix a variable of the program]:name and value:' \
        '--like[aim for the odds of a roll]:roll:' \
        '--curve[aim for the curve in a CSV file]:file:_files' \
        '--max-dice[roll at most this many dice]:dice:' \
        '--plain[try sums only]' \
        '--limit[list at most this many rolls]:rolls:'
    ;;
esac
