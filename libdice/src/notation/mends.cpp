#include "notation/mends.hpp"

#include "support/strings.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace dice::detail::notation {
namespace {

using Captures = std::vector<std::string_view>;

/// The length of the longest start of `text` that the wildcard `kind` matches. See Rewrite.
std::size_t wildcardLength(char kind, std::string_view text) {
    const auto run = [&](std::string_view characters, std::size_t from = 0) {
        return std::min(text.find_first_not_of(characters, from), text.size());
    };
    constexpr std::string_view digits = "0123456789";
    switch (kind) {
    case 'N':
        return run(digits);
    case 'R':
        return run("<>=") > 0 ? wildcardLength('C', text) : 0;
    case 'C': {
        const std::size_t relation = run("<>=");
        return run(digits, relation) > relation ? run(digits, relation) : 0;
    }
    case 'D': {
        const std::size_t letter = run(digits);
        const bool found = text.substr(letter).starts_with('d') && run("0123456789%f", letter + 1) > letter + 1;
        return found ? run("0123456789%f", letter + 1) : 0;
    }
    case 'M':
        return text.find_first_of("!krdm") == 0 && wildcardLength('D', text) == 0 ? run("!<>=0123456789adhiklmnoprx")
                                                                                  : 0;
    case 'S':
        return run("0123456789+- ");
    default: // T
        return std::min(text.find_first_of("[]()"), text.size());
    }
}

/// Where a match of `pattern` that starts at `at` ends. Wildcards take all that they can, and give nothing back.
std::optional<std::size_t> matchPattern(std::string_view pattern, std::string_view text, std::size_t at,
                                        Captures& captures) {
    const auto isWordPart = [](char c) { return support::isLetter(c) || support::isDigit(c); };
    for (const char piece : pattern) {
        const char next = at < text.size() ? text[at] : '\0';
        const char previous = at > 0 ? text[at - 1] : '\0';
        bool matches = true;
        if (piece == '_' || piece == ' ') {
            matches = piece == '_' || next == ' ';
            at = std::min(text.find_first_not_of(' ', at), text.size());
        } else if (piece == '^') {
            matches = support::trim(text.substr(0, at)).empty();
        } else if (piece == '|') {
            matches = !isWordPart(previous) || !isWordPart(next);
        } else if (piece == '#') {
            matches = support::isDigit(previous) || previous == '%';
        } else if (piece == '~') {
            matches = support::isDigit(previous) || std::string_view("!%f").find(previous) != std::string_view::npos;
        } else if (piece >= 'A' && piece <= 'Z') {
            captures.push_back(text.substr(at, wildcardLength(piece, text.substr(at))));
            at += captures.back().size();
            matches = piece == 'S' || !captures.back().empty();
        } else {
            matches = next == piece;
            ++at;
        }
        if (!matches) {
            return std::nullopt;
        }
    }
    return at;
}

/// In a pattern, a space is one or more spaces and `_` any number. `^` is the start of the roll, `|` the edge of a
/// word, `#` the place after a size, and `~` one where dice or a modifier may have just ended. Capitals are wildcards,
/// which the replacement calls $1, $2 and so on: N is a number, C a condition, R one with a sign, D dice, M modifiers,
/// S any numbers added, and T text up to a bracket.
struct Rewrite {
    std::string_view pattern;
    std::string_view replacement;
    std::string_view reason;
};

constexpr std::string_view saysDrop = "dice are dropped with dl or dh";
constexpr std::string_view saysKeep = "dice are kept with kh or kl";
constexpr std::string_view saysExplode = "dice explode with !";
constexpr std::string_view saysCount = "successes are counted with cs";
constexpr std::string_view saysCountLast = "cs counts the dice that pass, and comes last";
constexpr std::string_view saysFailures = "failures are taken off with f, after cs";
constexpr std::string_view saysCritical =
    "this marks a critical in Roll20, as crit and fumble do here, and changes no total";
constexpr std::string_view saysLetter = "dice are written with d";
constexpr std::string_view saysAdvantage = "advantage keeps the higher of two dice";
constexpr std::string_view saysDisadvantage = "disadvantage keeps the lower of two dice";
constexpr std::string_view saysCommand = "a roll needs no command before it";
constexpr std::string_view saysSorting = "dice are put in order with sort";
constexpr std::string_view saysSign = "arithmetic and tests are written with signs";

/// The first that matches around the mistake wins.
constexpr auto rewrites = std::to_array<Rewrite>({
    {"^!roll ", "", saysCommand},
    {"^!r ", "", saysCommand},
    {"^roll ", "", saysCommand},
    {"^/gmroll ", "", saysCommand},
    {"^/gmr ", "", saysCommand},
    {"^/gr ", "", saysCommand},
    {"^output ", "", "this is an AnyDice program, which `devdice run` runs; a roll has no command before it"},
    {"[[T]]", "($1)", "an inner roll goes in ( )"},
    // AnyDice and Troll
    {"[highest N of D]", "$2kh$1", saysKeep},
    {"[lowest N of D]", "$2kl$1", saysKeep},
    {"[explode D]", "$1!", saysExplode},
    {"|1@D|", "$1kh1", saysKeep},
    {"|N@D|", "$2kh$1kl1", "a die is picked by its rank with kh and kl"},
    {"|sum largest N D|", "$2kh$1", saysKeep},
    {"|sum least N D|", "$2kl$1", saysKeep},
    {"|largest N D|", "$2kh$1", saysKeep},
    {"|least N D|", "$2kl$1", saysKeep},
    {"|max D|", "$1kh1", saysKeep},
    {"|min D|", "$1kl1", saysKeep},
    {"|count N_<_D|", "$2cs>$1", saysCount},
    {"|count N_<=_D|", "$2cs>=$1", saysCount},
    {"|count N_=_D|", "$2cs$1", saysCount},
    {"|sum D|", "$1", "dice are summed without asking"},
    // Dice in other languages and games
    {"|NkN|", "$1d$2", "roll-and-keep is $1d10!!kh$2 here, and plain dice are written with d"},
    {"|NkN", "$1d$2", saysLetter},
    {"|NwN", "$1d$2", saysLetter},
    {"|NtN", "$1d$2", saysLetter},
    {"^kN", "d$1", saysLetter},
    {"^wN", "d$1", saysLetter},
    {"|Nd|", "$1d6", "d needs a size, which is 6 in games that leave it out"},
    {"|Ndc|", "$1d{0,1}", "a coin is a die with the faces 0 and 1"},
    {"|1d20Sadv|", "2d20kh1$1", saysAdvantage},
    {"|d20Sadv|", "2d20kh1$1", saysAdvantage},
    {"|1d20Sadvantage|", "2d20kh1$1", saysAdvantage},
    {"|d20Sadvantage|", "2d20kh1$1", saysAdvantage},
    {"|1d20Swith advantage|", "2d20kh1$1", saysAdvantage},
    {"|d20Swith advantage|", "2d20kh1$1", saysAdvantage},
    {"|1d20Sdis|", "2d20kl1$1", saysDisadvantage},
    {"|d20Sdis|", "2d20kl1$1", saysDisadvantage},
    {"|1d20Sdisadvantage|", "2d20kl1$1", saysDisadvantage},
    {"|d20Sdisadvantage|", "2d20kl1$1", saysDisadvantage},
    {"|1d20Swith disadvantage|", "2d20kl1$1", saysDisadvantage},
    {"|d20Swith disadvantage|", "2d20kl1$1", saysDisadvantage},
    // Keeping and dropping
    {"~_-_l|", "dl1", saysDrop},
    {"~_-_h|", "dh1", saysDrop},
    {"~_-_lowest|", "dl1", saysDrop},
    {"~_-_highest|", "dh1", saysDrop},
    {"(D)dl", "$1dl", "brackets make one total, which leaves nothing to drop"},
    {"(D)dh", "$1dh", "brackets make one total, which leaves nothing to drop"},
    {"~_-_lN|", "dl$1", saysDrop},
    {"~_-_hN|", "dh$1", saysDrop},
    {"~_-_Nl|", "dl$1", saysDrop},
    {"~_-_Nh|", "dh$1", saysDrop},
    {"~ d1|", "dl1", "after a space, d starts other dice; the lowest die is dropped with dl"},
    {"~ d2|", "dl2", "after a space, d starts other dice, which need a + before them; dl drops the lowest"},
    {"~_drop lowest N|", "dl$1", saysDrop},
    {"~_drop highest N|", "dh$1", saysDrop},
    {"~_drop lowest|", "dl1", saysDrop},
    {"~_drop the lowest|", "dl1", saysDrop},
    {"~_drop highest|", "dh1", saysDrop},
    {"~ drop N|", "dl$1", saysDrop},
    {"~ keep highest N|", "kh$1", saysKeep},
    {"~ keep best N|", "kh$1", saysKeep},
    {"~ keep lowest N|", "kl$1", saysKeep},
    {"~ keep highest|", "kh1", saysKeep},
    {"~ keep lowest|", "kl1", saysKeep},
    {"~ keep N|", "kh$1", saysKeep},
    {"~sN|", "dl$1", saysDrop}, // rolldice
    {"~bN|", "kh$1", saysKeep},
    {"~hN|", "kh$1", saysKeep},
    {"~lN|", "kl$1", saysKeep},
    {"~s|", "sort", saysSorting},
    {"~sa|", "sort", saysSorting},
    {"~sd|", "sort(down)", saysSorting},
    // Exploding and rerolling. After a space, these are Dice Maiden's, whose numbers are bounds.
    {"~_ieN|", "!>=$1", saysExplode},
    {"~_ie|", "!", saysExplode},
    {"~_irN|", "r<=$1", "dice are rerolled with r"},
    {"~ reroll N|", "r$1", "dice are rerolled with r, or once with ro"},
    {"~ eN|", "!>=$1", "dice explode with !, and go on exploding"},
    {"~eC", "!$1", saysExplode},
    {"~_e|", "!", saysExplode},
    {"~x>=N", "!>=$1", saysExplode},
    {"~x>N", "!>$1", saysExplode},
    {"~x=N", "!$1", saysExplode},
    {"|Dx|", "$1!", "x multiplies here, and dice explode with !"},
    // Counting
    {"d20csCcfC", "d20", saysCritical},
    {"d20cfCcsC", "d20", saysCritical},
    {"d20khNcsCcfC", "d20kh$1", saysCritical},
    {"d20klNcsCcfC", "d20kl$1", saysCritical},
    {"|1d20ScsC", "d20$1", saysCritical},
    {"|d20ScsC", "d20$1", saysCritical},
    {"d%cfC", "d%", saysCritical},
    {"d20cfC", "d20", saysCritical},
    {"|1dNcfC", "1d$1", saysCritical},
    {"|dNcfC", "d$1", saysCritical},
    {"csCcfC", "cs$1f$2", saysFailures},
    {"csCdfC", "cs$1f$2", saysFailures},
    {"csC fN|", "cs$1f<=$2", saysFailures},
    {"|DcfC", "$1cs$2", "cf counts dice in Foundry, as cs does here; leave it out if it is Roll20's critical mark"},
    {"~_tN|", "cs>=$1", saysCount},
    {"csCfC_M", "$3cs$1f$2", saysCountLast},
    {"csC_M|", "$2cs$1", saysCountLast},
    {"#RfC", "cs$1f$2", saysCount},
    {"#RM", "$2cs$1", saysCountLast},
    // Words for signs
    {" plus ", "+", saysSign},
    {" minus ", "-", saysSign},
    {" times N", "*$1", saysSign},
    {" vs N", " >= $1", saysSign},
    {" vs dc_N", " >= $1", saysSign},
    {" dc_N", " >= $1", saysSign},
    {"~_=>", " >= ", "the = comes second in >="},
    {"~_=<", " <= ", "the = comes second in <="},
});

std::string withCaptures(std::string_view form, const Captures& captures) {
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i) {
        text += form[i] == '$' ? captures[static_cast<std::size_t>(form[++i] - '1')] : form.substr(i, 1);
    }
    return text;
}

/// Words after a roll become a comment, or a label if more of the roll follows them.
std::optional<Edit> editForWords(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    const std::string_view before = support::trim(text.substr(0, at));
    if (before.empty() || text[at - 1] != ' ' ||
        !(support::isDigit(before.back()) || before.find_last_of("!%)]}fhl") == before.size() - 1)) {
        return std::nullopt;
    }
    if (rest.starts_with("! ")) { // Dice Maiden
        return Edit{at, at + 1, "#", "a note starts with #"};
    }
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, support::isLetter));
    constexpr std::array<std::string_view, 19> ofTheRoll{
        "adv", "advantage", "dis", "disadvantage", "kh",  "kl",   "dh",     "dl",      "ro",       "rr",
        "cs",  "cf",        "df",  "min",          "max", "drop", "reroll", "explode", "exploding"};
    const bool hasNumber = word.size() < rest.size() && support::isDigit(rest[word.size()]);
    if (word.size() < 2 || hasNumber || std::ranges::find(ofTheRoll, word) != ofTheRoll.end()) {
        return std::nullopt;
    }
    const std::size_t sign = rest.find_first_of("+-");
    const std::size_t next = sign == std::string_view::npos ? sign : rest.find_first_not_of(" d", sign + 1);
    if (next != std::string_view::npos && support::isDigit(rest[next]) &&
        (rest[sign] == '+' || rest[sign - 1] == ' ')) {
        return Edit{at, at + sign, "", "words inside a roll go in [ ], and a note after it starts with #", true};
    }
    return Edit{at, at, "# ", "words after a roll are a note, which starts with #"};
}

} // namespace

bool looksLikeProgram(std::string_view text) {
    const std::string lowered = support::lower(text);
    const auto has = [&](std::string_view pattern) {
        Captures ignored;
        for (std::size_t at = lowered.find(pattern[1]); at != std::string::npos;
             at = lowered.find(pattern[1], at + 1)) {
            if (matchPattern(pattern, lowered, at, ignored)) {
                return true;
            }
        }
        return false;
    };
    // In a label or a note, `output` is only a word. In a program, what comes before it has one of these marks.
    const bool hasStatements = lowered.substr(0, lowered.rfind("output")).find_first_of(":\\\n") != std::string::npos;
    return std::ranges::any_of(std::array{"^output|", "|function_:", "^set_\""}, has) ||
           (has("|output|") && (hasStatements || has("|loop "))) || (has("^loop ") && has("|over|"));
}

std::optional<Edit> findEdit(std::string_view text, std::size_t at) {
    Captures captures;
    for (const Rewrite& rewrite : rewrites) {
        for (std::size_t first = 0; first <= at; ++first) {
            captures.clear();
            const std::optional<std::size_t> last = matchPattern(rewrite.pattern, text, first, captures);
            if (last && *last > at) {
                return Edit{first, *last, withCaptures(rewrite.replacement, captures),
                            withCaptures(rewrite.reason, captures)};
            }
        }
    }
    return editForWords(text, at);
}

} // namespace dice::detail::notation
