// Parses TOML into a Node tree and explains syntax errors. This is the only file that includes toml++.
#include "load/document.hpp"

#include "load/toml_guard.hpp"
#include "world/limits.hpp"

#include "support/line_reader.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>

namespace zuul::detail::load {
namespace {

/// Throws LimitError for input that would overflow the stack of toml++ or take it minutes. Returns, for each line (from
/// 0) and for the end of the text, whether it starts outside all strings and brackets.
std::vector<bool> prescan(std::string_view text, const std::string& source) {
    std::vector<bool> isTopLevel{true};
    std::size_t brackets = 0;
    std::size_t keyParts = 1;
    std::size_t dots = 0;
    while (!text.empty()) {
        std::size_t length = 1;
        switch (text.front()) {
        case '"':
        case '\'':
            length = stringLength(text);
            isTopLevel.resize(isTopLevel.size() +
                              static_cast<std::size_t>(std::ranges::count(text.substr(0, length), '\n')));
            break;
        case '#':
            length = std::min(text.find('\n'), text.size());
            break;
        case '[':
        case '{':
            dots += brackets == 0 && text.starts_with("[[") ? 1U : 0U;
            ++brackets;
            break;
        case ']':
        case '}':
            brackets -= brackets > 0 ? 1 : 0;
            break;
        case '.':
            ++keyParts;
            ++dots;
            break;
        case '\n':
            isTopLevel.push_back(brackets == 0);
            [[fallthrough]];
        case '=':
        case ',':
            keyParts = 1;
            break;
        default:
            break;
        }
        if (std::max(brackets, keyParts) > world::maxWorldNesting) {
            throw LimitError("maxWorldNesting",
                             fmt::format("{}:{}: brackets or dotted keys nest more than {} deep (maxWorldNesting); no "
                                         "world needs that, so look for a bracket or a quote left open",
                                         source, isTopLevel.size(), world::maxWorldNesting));
        }
        if (dots > world::maxKeyDots) {
            throw LimitError("maxKeyDots", fmt::format("{}:{}: its keys and headings hold more than {} dots, with one "
                                                       "for each [[heading]] (maxKeyDots); write "
                                                       "inline tables, as in exits = {{ north = \"hall\" }}",
                                                       source, isTopLevel.size(), world::maxKeyDots));
        }
        text.remove_prefix(length);
    }
    return isTopLevel;
}

/// toml::parse(), for any valid UTF-8. Throws toml::parse_error for the first line that has a mistake.
toml::table parseToml(std::string_view text) {
    const GuardedToml guarded = guardToml(text);
    try {
        return toml::parse(guarded.text);
    } catch (const toml::parse_error& error) {
        if (guarded.mistake.empty() || error.source().begin.line <= std::ranges::count(guarded.text, '\n')) {
            throw;
        }
        throw toml::parse_error(guarded.mistake.c_str(), error.source());
    }
}

Node convert(const toml::node& value, std::string_view key, const toml::source_region& where) {
    Node node{.key = std::string(key), .line = std::max(1, static_cast<int>(where.begin.line))};
    if (const toml::table* table = value.as_table()) {
        std::vector<std::pair<const toml::key*, const toml::node*>> members;
        for (const auto& [childKey, child] : *table) {
            members.emplace_back(&childKey, &child);
        }
        std::ranges::sort(members, [](const auto& left, const auto& right) {
            return left.first->source().begin < right.first->source().begin;
        });
        node.children.reserve(members.size());
        for (const auto& [childKey, child] : members) {
            node.children.push_back(convert(*child, childKey->str(), childKey->source()));
        }
    } else if (const toml::array* array = value.as_array()) {
        node.kind = Node::Kind::List;
        for (const toml::node& item : *array) {
            node.children.push_back(convert(item, key, item.source()));
        }
    } else if (const auto* text = value.as_string()) {
        node.kind = Node::Kind::String;
        node.text = text->get();
    } else if (const auto* integer = value.as_integer()) {
        node.kind = Node::Kind::Integer;
        node.number = integer->get();
    } else if (const auto* boolean = value.as_boolean()) {
        node.kind = Node::Kind::Boolean;
        node.number = boolean->get() ? 1 : 0;
    } else {
        node.kind = value.is_floating_point() ? Node::Kind::Decimal : Node::Kind::Date;
    }
    return node;
}

/// Guesses from toml++'s complaint and the offending line what the author did wrong, and says how to fix it.
std::string_view adviceForSyntax(std::string_view complaint, std::string_view line) {
    const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
    const auto has = [&](std::string_view sign) { return line.find(sign) != std::string_view::npos; };
    const std::string_view key = line.substr(0, line.find('='));
    const auto guesses = std::to_array<std::pair<bool, std::string_view>>({
        {says("redefine"), "give each name and key once"},
        {says("escape sequence") && says("\\e"),
         "`\\e` is TOML 1.1, and worlds are TOML 1.0: write `\\u001B`, or write a backslash as `\\\\`"},
        {says("escape sequence") && says("\\x"),
         "`\\xE9` is TOML 1.1, and worlds are TOML 1.0: write `\\u00E9`, or write a backslash as `\\\\`"},
        {says("dangling comma"), "a comma before `}` is TOML 1.1, and worlds are TOML 1.0: leave out the comma"},
        {says("inline table") && (says("saw '\\n'") || says("saw '#'")),
         "a `{ ... }` over several lines is TOML 1.1, and worlds are TOML 1.0: keep a `{ ... }` on one line, or "
         "give it a heading, as in [rooms.hall.exits]"},
        {says("parsing time") && says("expected ':'"),
         "a time without seconds is TOML 1.1, and worlds are TOML 1.0: put it in quotes, as text"},
        {says("escape sequence"), "write a backslash as `\\\\`"},
        {has("“") || has("”"), "text goes in straight quotes, not curly ones"},
        {has("\u00A0") && says("saw"), "the line holds a no-break space, which needs to be a plain one"},
        {key.find('"') == std::string_view::npos && support::countCharacters(key) != key.size(),
         "a name with accents or in another script goes in quotes, as in [rooms.\"café\"]"},
        {says("inline table"), "keep a `{ ... }` on one line, with commas between its keys and none after the last"},
        {says("parsing string"), "close the quotes, and use \"\"\" around text of several lines"},
        {says("array"), "a list reads [\"one\", \"two\"]"},
        {says("table header"), "a heading reads [rooms.hall] or [[rules]]"},
        {true, "a line reads key = \"text in quotes\", or key = 3, or key = true"},
    });
    return std::ranges::find_if(guesses, [](const auto& guess) { return guess.first; })->second;
}

Problem syntaxProblem(const toml::parse_error& error, const std::vector<std::string_view>& lines) {
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    return {static_cast<int>(line),
            fmt::format("this is not valid TOML ({}); {}", support::excerpt(error.description(), 200),
                        adviceForSyntax(error.description(), lines[line - 1]))};
}

/// toml++ stops at the first error. To report more, this blanks the offending line and parses again, for as long as
/// each error is on a line that no string or bracket joins to another.
[[noreturn]] void reportSyntax(const std::string& text, const toml::parse_error& first,
                               const std::vector<bool>& isTopLevel, const std::string& source) {
    constexpr std::size_t mostMistakes = 50;
    std::vector<std::string_view> lines = support::split(text, '\n');
    std::vector<Problem> problems{syntaxProblem(first, lines)};
    while (problems.size() < std::min(mostMistakes, world::maxWorldBytes / (text.size() + 1))) {
        const auto line = static_cast<std::size_t>(problems.back().line);
        if (line >= isTopLevel.size() || !isTopLevel[line - 1] || !isTopLevel[line] || lines[line - 1].empty()) {
            break;
        }
        lines[line - 1] = support::trim(lines[line - 1]).starts_with('[') ? "[['put aside']]" : "";
        try {
            static_cast<void>(parseToml(support::join(lines, "\n")));
            break;
        } catch (const toml::parse_error& error) {
            if (error.source().begin.line <= line) {
                break;
            }
            problems.push_back(syntaxProblem(error, lines));
        }
    }
    throw WorldError(source, problems);
}

} // namespace

Node parseDocument(std::string_view bytes, const std::string& source) {
    if (bytes.size() > world::maxWorldBytes) {
        throw LimitError("maxWorldBytes", fmt::format("{} is larger than {} MiB (maxWorldBytes); check that it is a "
                                                      "world file, or split the game in two",
                                                      source, world::maxWorldBytes >> 20U));
    }
    const std::string text = support::decodeText(bytes);
    if (const std::size_t at = support::findInvalidUtf8(text); at != std::string::npos) {
        const auto line = static_cast<int>(std::ranges::count(std::string_view(text).substr(0, at), '\n')) + 1;
        throw WorldError(source, {{line, "this line is not UTF-8; save the file again as UTF-8"}});
    }
    const std::vector<bool> isTopLevel = prescan(text, source);
    try {
        const toml::table table = parseToml(text);
        return convert(table, "", table.source());
    } catch (const toml::parse_error& error) {
        reportSyntax(text, error, isTopLevel, source);
    }
}

} // namespace zuul::detail::load
