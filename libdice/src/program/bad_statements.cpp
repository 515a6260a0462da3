// The errors for text that starts no statement, with a guess at what was meant.
#include "program/compiler.hpp"

#include "support/spelling.hpp"
#include "support/strings.hpp"

#include <array>

namespace dice::detail::program {
namespace {

constexpr std::array<std::string_view, 8> keywords{"output", "function", "loop",  "if",
                                                   "set",    "result",   "named", "else"};

} // namespace

void Compiler::refuseStatement() const {
    const std::string word(in_.peekWord());
    if (word == "result") {
        throw Mistake{"`result` belongs in a function; here, write `output`", in_.offset()};
    }
    if (word == "output" || word == "function" || word == "set") {
        throw Mistake{"`" + word + "` cannot be inside a function; move it out, or close the function with `}` first",
                      in_.offset()};
    }
    std::string mend = function_ ? "a function gives its value with `result: VALUE`" : "show a value with `output 3d6`";
    if (word == "named" || word == "else") {
        mend = word == "named" ? "it must follow the value of an `output`" : "it must follow the `}` of an `if`";
    } else if (word == "as") {
        mend = "it must follow an `output`, after its name if it has one";
    } else if (const auto meant = support::closestWord(word, keywords); meant && word.size() > 1) {
        mend = "did you mean `" + *meant + "`?";
    } else if (!word.empty() && word != "d") {
        mend = "variables are in capitals, and a call stands in brackets, as in `[highest 3 of 4d6]` or `[roll "
               "\"4d6kh3\"]`";
    } else if (std::string_view(")]}").find(in_.peek()) != std::string_view::npos) {
        mend = "it closes nothing, so remove it";
    } else if (in_.peek() == '"') {
        mend = "put `named` before an output's name";
    }
    in_.expected("a statement", mend);
}

void Compiler::refuseAssignment(const std::string& name, std::size_t offset) const {
    if (name == "D" && in_.atNumber()) {
        throw Mistake{"a die has a small `d`, as in `3d6`", offset};
    }
    for (const std::string& word : {support::lower(name), support::lower(name) + std::string(in_.peekWord())}) {
        if (std::ranges::find(keywords, word) != keywords.end()) {
            throw Mistake{"keywords have only small letters; write `" + word + "`", offset};
        }
    }
    in_.expected("`:` after the variable " + support::excerpt(name),
                 "a variable has only capitals and `_`, as in `MY_DIE: d6`");
}

} // namespace dice::detail::program
