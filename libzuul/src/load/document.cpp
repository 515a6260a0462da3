// The only file that sees toml++.
#include "load/document.hpp"

#include "world/limits.hpp"
#include "load/outline.hpp"

#include "support/line_reader.hpp"
#include "support/strings.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

namespace zuul::detail::inline load {
namespace {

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

/// toml++ says what it expected. This says what an author most likely did.
std::string_view mendForSyntax(std::string_view complaint, std::string_view line) {
    const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
    const std::string_view key = line.substr(0, line.find('='));
    if (says("redefine")) {
        return "give each name and key once";
    }
    if (says("escape sequence")) {
        return "write a backslash as `\\\\`";
    }
    if (line.find("“") != std::string_view::npos || line.find("”") != std::string_view::npos) {
        return "text goes in straight quotes, not curly ones";
    }
    if (line.find("\u00A0") != std::string_view::npos && says("saw")) {
        return "the line holds a no-break space, which needs to be a plain one";
    }
    if (key.find('"') == std::string_view::npos && support::countCharacters(key) != key.size()) {
        return "a name with accents or in another script goes in quotes, as in [rooms.\"café\"]";
    }
    if (says("inline table")) {
        return "keep a `{ ... }` on one line, with commas between its keys and none after the last";
    }
    if (says("parsing string")) {
        return "close the quotes, and use \"\"\" around text of several lines";
    }
    if (says("array")) {
        return "a list reads [\"one\", \"two\"]";
    }
    return says("table header") ? "a heading reads [rooms.hall] or [[rules]]"
                                : "a line reads key = \"text in quotes\", or key = 3, or key = true";
}

Problem syntaxProblem(const toml::parse_error& error, const std::vector<std::string_view>& lines) {
    const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    return {static_cast<int>(line),
            fmt::format("this is not valid TOML ({}); {}", support::excerpt(error.description(), 200),
                        mendForSyntax(error.description(), lines[line - 1]))};
}

/// toml++ stops at the first mistake. While each is on a line that stands by itself, put that line aside and go on.
[[noreturn]] void reportSyntax(const std::string& text, const toml::parse_error& first,
                               const std::vector<bool>& startsAfresh, const std::string& source) {
    constexpr std::size_t mostMistakes = 50;
    std::vector<std::string_view> lines = support::split(text, '\n');
    std::vector<Problem> problems{syntaxProblem(first, lines)};
    while (problems.size() < std::min(mostMistakes, maxWorldBytes / (text.size() + 1))) {
        const auto line = static_cast<std::size_t>(problems.back().line);
        if (line >= startsAfresh.size() || !startsAfresh[line - 1] || !startsAfresh[line] || lines[line - 1].empty()) {
            break;
        }
        lines[line - 1] = support::trim(lines[line - 1]).starts_with('[') ? "[['put aside']]" : "";
        try {
            static_cast<void>(toml::parse(support::join(lines, "\n")));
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
    if (bytes.size() > maxWorldBytes) {
        throw LimitError("maxWorldBytes", fmt::format("{} is larger than {} MiB (maxWorldBytes); check that it is a "
                                                      "world file, or split the game in two",
                                                      source, maxWorldBytes >> 20U));
    }
    const std::string text = support::decodeText(bytes);
    if (const std::size_t at = support::findInvalidUtf8(text); at != std::string::npos) {
        const auto line = static_cast<int>(std::ranges::count(std::string_view(text).substr(0, at), '\n')) + 1;
        throw WorldError(source, {{line, "this line is not UTF-8; save the file again as UTF-8"}});
    }
    const std::vector<bool> startsAfresh = outline(text, source);
    try {
        const toml::table table = toml::parse(text);
        return convert(table, "", table.source());
    } catch (const toml::parse_error& error) {
        reportSyntax(text, error, startsAfresh, source);
    }
}

} // namespace zuul::detail::inline load
