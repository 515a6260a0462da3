#include "input/typed_text.hpp"
#include "range/sizes.hpp"
#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <dice/input.hpp>

#include <algorithm>

namespace dice {
namespace {

int readSize(std::string_view word) {
    const std::string_view digits = word.substr(support::lower(word.front()) == 'd' ? 1 : 0);
    const detail::input::TypedInteger size = detail::input::readInteger(digits);
    if (size.kind == detail::input::TypedInteger::Kind::TooLarge && !digits.starts_with('-')) {
        detail::range::refuseLargeSize(support::excerpt(digits));
    }
    if (!size.isInteger()) {
        throw Error('`' + support::excerpt(word) + "` is not a die size; list whole numbers from 2 up, as in 4,6,30");
    }
    detail::range::checkSize(size.value);
    return static_cast<int>(size.value);
}

} // namespace

std::vector<int> parseSizes(std::string_view text) {
    std::string list = detail::input::normalizeTyped(text);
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
    return detail::range::checkedSizes(std::move(sizes));
}

} // namespace dice
