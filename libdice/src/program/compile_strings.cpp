// The strings of a program: the names of outputs and of their values, and the strings that calls take.
#include "program/compiler.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <limits>

namespace dice::detail::program {

bool namesFunction(std::string_view name, std::string_view signature) {
    std::vector<std::string_view> wanted = support::split(name, ' ');
    std::erase(wanted, "");
    std::vector<std::string_view> words = support::split(signature, ' ');
    if (wanted == words) {
        return true;
    }
    const bool isStart = std::equal(wanted.begin(), wanted.end(), words.begin(), std::ranges::find(words, "?"));
    std::erase(words, "?");
    return !wanted.empty() && (isStart || wanted == words);
}

Name Compiler::piecesOf(const std::string& text) {
    Name name(1);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t end = text[at] == '[' ? text.find_first_not_of(variableLetters, at + 1) : std::string::npos;
        if (end != std::string::npos && text[end] == ']' && text.find_first_not_of('_', at + 1) < end) {
            name.back().variable = slotOf(text.substr(at + 1, end - at - 1));
            name.emplace_back();
            at = end;
        } else {
            name.back().text += text[at];
        }
    }
    return name;
}

void Compiler::stringArgument() {
    emit(Opcode::Number, in_.offset(), code_.strings.size());
    StringLiteral string;
    const std::string text = in_.readString(&string.offsets);
    string.pieces = piecesOf(text);
    for (const NamePiece& piece : string.pieces) {
        if (piece.variable) {
            noteRead(*piece.variable);
        }
    }
    if (function_) {
        stringsInFunctions_.emplace(code_.functions.size(), text);
    }
    code_.strings.push_back(std::move(string));
}

void Compiler::linkNamedFunctions() {
    if (stringsInFunctions_.empty()) {
        return;
    }
    // Only the first word is matched, so a function may be listed that is never called. That is safe: it only adds
    // variables to the key under which results are remembered.
    const auto firstWord = [](std::string_view text) {
        text.remove_prefix(std::min(text.find_first_not_of("? "), text.size()));
        return text.substr(0, text.find(' '));
    };
    std::map<std::string_view, std::set<SignatureId>> byFirstWord;
    for (const Function& function : code_.functions) {
        byFirstWord[firstWord(code_.signatures[function.signature])].insert(function.signature);
    }
    for (const auto& [caller, text] : stringsInFunctions_) {
        const std::set<SignatureId>& named = byFirstWord[firstWord(text)];
        std::vector<SignatureId>& callees = code_.functions[caller].callees;
        callees.insert(callees.end(), named.begin(), named.end());
    }
}

/// The words count up from 0, or from a number that is given before one of them.
void Compiler::labels(OutputStatement& statement) {
    constexpr std::string_view form = R"(write `as "miss", "hit"` for 0 and 1, or `as -1: "loss", "draw", "win"`)";
    std::set<std::string> used;
    std::optional<std::int64_t> next = 0;
    do {
        const std::size_t offset = in_.offset();
        if (const bool isNegative = in_.accept('-'); isNegative || in_.atNumber()) {
            if (!in_.atNumber()) {
                in_.expected("a number", form);
            }
            next = isNegative ? -in_.readNumber() : in_.readNumber();
            expect(':', form);
        }
        if (in_.peek() != '"' || !next) {
            in_.expected(next ? "a name between double quotes" : "a number", form);
        }
        const std::int64_t value = next.value_or(0);
        const std::string label = in_.readString();
        if (!statement.labels.emplace(value, label).second) {
            throw Mistake{std::to_string(value) + " has a name already; give each value one", offset};
        }
        if (!used.insert(label).second) {
            throw Mistake{"\"" + support::excerpt(label) + "\" is used twice; give both cases the same number", offset};
        }
        next = value < std::numeric_limits<std::int64_t>::max() ? std::optional(value + 1) : std::nullopt;
    } while (in_.accept(','));
}

} // namespace dice::detail::program
