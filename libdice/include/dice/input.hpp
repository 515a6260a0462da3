#pragma once

#include <dice/error.hpp>
#include <dice/range.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

/// What is wrong with a typed range.
enum class RangeFault : std::uint8_t {
    Minimum,  ///< The first end is not an integer within maxRangeEnd.
    Maximum,  ///< The second end is not.
    BothEnds, ///< Neither is.
    Empty,    ///< Round brackets leave no value, as in `(4..5)`.
};

/// Text that is not a range. The message has two lines: what is wrong, and what to type instead.
class RangeError : public Error {
public:
    /// An error with this fault and message.
    RangeError(RangeFault fault, const std::string& message) : Error(message), fault_(fault) {}

    /// Which end was wrong.
    [[nodiscard]] RangeFault getFault() const noexcept { return fault_; }

private:
    RangeFault fault_;
};

/// Reads two integers joined by `..`, a comma, a dash or `to`, in either order. Brackets are optional, and a round one
/// excludes the number beside it. Throws RangeError.
[[nodiscard]] Range parseRange(std::string_view text);

/// Reads die sizes such as `4,6,30` or `d4 d6`, and returns each once, smallest first. Throws Error for an empty list,
/// a word or a size under 2, and LimitError past maxListedSize or maxListedSizes.
[[nodiscard]] std::vector<int> parseSizes(std::string_view text);

/// Writes the prompt and reads a line, until one starts with y or n in either case. Empty at the end of input.
[[nodiscard]] std::optional<bool> askYesNo(std::istream& in, std::ostream& out, std::string_view prompt);

/// Writes the prompt, then `[defaultValue] `, and reads a line, until one is a 64-bit integer or is blank, which gives
/// the default. Says why any other line is refused. Empty at the end of input.
[[nodiscard]] std::optional<std::int64_t> askInteger(std::istream& in, std::ostream& out, std::string_view prompt,
                                                     std::int64_t defaultValue);

/// Writes the prompt and reads a line, until parseRange accepts one. Says why any other line is refused. Empty at the
/// end of input.
[[nodiscard]] std::optional<Range> askRange(std::istream& in, std::ostream& out,
                                            std::string_view prompt = "Enter your desired range: ");

} // namespace dice
