#include "input/integer.hpp"
#include "range/sizes.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/input.hpp>

#include <algorithm>

namespace dice {
namespace {

int readSize(std::string_view word) {
    using Kind = detail::TypedInteger::Kind;
    const std::string_view digits = word.substr(support::lower(word.front()) == 'd' ? 1 : 0);
    const detail::TypedInteger size = detail::readInteger(digits);
    if (size.kind == Kind::TooLarge && !digits.starts_with('-')) {
        detail::refuseLargeSize(support::excerpt(digits));
    }
    if (size.kind != Kind::Integer) {
        throw Error('`' + support::excerpt(word) + "` is not a die size; list whole numbers from 2 up, as in 4,6,30");
    }
    detail::checkSize(size.value);
    return static_cast<int>(size.value);
}

} // namespace

std::vector<int> parseSizes(std::string_view text) {
    std::string list = detail::asTyped(text);
    if (list.starts_with('[') && list.ends_with(']')) {
        list = list.substr(1, list.size() - 2);
    }
    std::ranges::replace_if(list, support::isSpace, ',');
    std::vector<int> sizes;
    for (const std::string_view word : support::split(list, ',')) {
        if (!word.empty()) {
            sizes.push_back(readSize(word));
        }
    }
    return detail::checkedSizes(std::move(sizes));
}

} // namespace dice
