#include "load/outline.hpp"

#include "world/limits.hpp"

#include <fmt/core.h>
#include <zuul/error.hpp>

#include <algorithm>

namespace zuul::detail::inline load {
namespace {

/// The length of the string that starts `text`. One that is never closed ends with its line, or if long, the text.
std::size_t stringLength(std::string_view text) {
    const char quote = text.front();
    const bool isLong = text.starts_with(std::string(3, quote));
    const std::string_view closer = text.substr(0, isLong ? 3 : 1);
    for (std::size_t at = closer.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(closer)) {
            // A long string may end in quotes of its own.
            return isLong ? std::min(text.find_first_not_of(quote, at), text.size()) : at + 1;
        }
        if (text[at] == '\n' && !isLong) {
            return at;
        }
        if (text[at] == '\\' && quote == '"' && !text.substr(at).starts_with("\\\n")) {
            ++at;
        }
    }
    return text.size();
}

} // namespace

std::vector<bool> outline(std::string_view text, const std::string& source) {
    std::vector<bool> startsAfresh{true};
    std::size_t brackets = 0;
    std::size_t keyParts = 1;
    std::size_t dots = 0;
    while (!text.empty()) {
        std::size_t length = 1;
        switch (text.front()) {
        case '"':
        case '\'':
            length = stringLength(text);
            startsAfresh.resize(startsAfresh.size() +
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
            startsAfresh.push_back(brackets == 0);
            [[fallthrough]];
        case '=':
        case ',':
            keyParts = 1;
            break;
        default:
            break;
        }
        if (std::max(brackets, keyParts) > maxWorldNesting) {
            throw LimitError("maxWorldNesting",
                             fmt::format("{}:{}: brackets or dotted keys nest more than {} deep (maxWorldNesting); no "
                                         "world needs that, so look for a bracket or a quote left open",
                                         source, startsAfresh.size(), maxWorldNesting));
        }
        if (dots > maxKeyDots) {
            throw LimitError("maxKeyDots", fmt::format("{}:{}: its keys and headings hold more than {} dots, with one "
                                                       "for each [[heading]] (maxKeyDots); write "
                                                       "inline tables, as in exits = {{ north = \"hall\" }}",
                                                       source, startsAfresh.size(), maxKeyDots));
        }
        text.remove_prefix(length);
    }
    return startsAfresh;
}

} // namespace zuul::detail::inline load
