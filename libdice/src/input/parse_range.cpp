#include "input/typed_text.hpp"
#include "support/strings.hpp"

#include <dice/input.hpp>

namespace dice {
namespace {

/// One end of a range, as it was typed.
struct TypedEnd {
    explicit TypedEnd(std::string_view typed)
        : text(typed), number(detail::input::readInteger(typed, -maxRangeEnd, maxRangeEnd)) {}

    std::string_view text;
    detail::input::TypedInteger number;
};

/// The position of a `to` that is not part of a longer word, or `npos`.
std::size_t findTo(std::string_view text) {
    const std::string padded = ' ' + support::lower(text) + ' ';
    std::size_t at = padded.find("to");
    while (at != std::string::npos && (support::isLetter(padded[at - 1]) || support::isLetter(padded[at + 2]))) {
        at = padded.find("to", at + 1);
    }
    return at == std::string::npos ? at : at - 1;
}

/// Splits at the least ambiguous separator. A dash may be a minus sign, and several commas may group thousands, so
/// those are tried last.
std::pair<TypedEnd, TypedEnd> splitEnds(std::string_view text) {
    const std::size_t comma = text.find(',');
    const std::size_t onlyComma = comma == text.rfind(',') ? comma : std::string_view::npos;
    using Separator = std::pair<std::size_t, std::size_t>;
    for (const auto& [at, length] : {Separator{text.find(".."), 2}, Separator{findTo(text), 2}, Separator{onlyComma, 1},
                                     Separator{text.find('-', 1), 1}, Separator{comma, 1}}) {
        if (at != std::string_view::npos) {
            return {TypedEnd(text.substr(0, at)), TypedEnd(text.substr(at + length))};
        }
    }
    return {TypedEnd(text), TypedEnd("")};
}

[[noreturn]] void refuseEnds(const TypedEnd& first, const TypedEnd& second) {
    const TypedEnd& wrong = first.number.isInteger() ? second : first;
    const bool isTooLarge = wrong.number.kind == detail::input::TypedInteger::Kind::TooLarge;
    const std::string advice = '\n' + detail::input::whyNotInteger(wrong.text, wrong.number.kind) +
                               " Type two whole numbers" + (isTooLarge ? " within 10^18 of zero." : ", as in [5..15].");
    if (first.number.isInteger()) {
        throw RangeError(RangeFault::Maximum, "Invalid maximum! Discarding the " + std::to_string(first.number.value) +
                                                  " minimum." + advice);
    }
    if (second.number.isInteger()) {
        throw RangeError(RangeFault::Minimum, "Invalid minimum! Discarding the " + std::to_string(second.number.value) +
                                                  " maximum." + advice);
    }
    throw RangeError(RangeFault::BothEnds, "Invalid minimum! Invalid maximum! Discarding whole entry!" + advice);
}

/// Leaves out each end that has a round bracket beside it, whichever way the ends run.
Range withoutExcluded(std::int64_t first, bool excludesFirst, std::int64_t second, bool excludesSecond) {
    const Range whole(first, second);
    const bool isBackwards = first > second;
    const std::int64_t min = whole.getMin() + ((isBackwards ? excludesSecond : excludesFirst) ? 1 : 0);
    const std::int64_t max = whole.getMax() - ((isBackwards ? excludesFirst : excludesSecond) ? 1 : 0);
    if (min > max) {
        throw RangeError(RangeFault::Empty,
                         "That range is empty!\nA round bracket excludes the number beside it. Type " +
                             whole.toString() + " to include both ends.");
    }
    return {min, max};
}

} // namespace

Range parseRange(std::string_view text) {
    const std::string typed = detail::input::normalizeTyped(text);
    std::string_view inside = typed;
    const bool excludesFirst = inside.starts_with('(');
    const bool excludesSecond = inside.ends_with(')');
    if (excludesFirst || inside.starts_with('[')) {
        inside.remove_prefix(1);
    }
    if (excludesSecond || inside.ends_with(']')) {
        inside.remove_suffix(1);
    }
    const auto [first, second] = splitEnds(support::trim(inside));
    if (!first.number.isInteger() || !second.number.isInteger()) {
        refuseEnds(first, second);
    }
    if (const std::size_t comma = inside.find(',');
        comma == first.text.size() && second.text.size() == 3 && second.text.starts_with('0')) {
        throw RangeError(RangeFault::BothEnds, "That looks like one number!\nType both ends, as in [1..1000].");
    }
    return withoutExcluded(first.number.value, excludesFirst, second.number.value, excludesSecond);
}

} // namespace dice
