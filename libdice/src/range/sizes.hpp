// Checks the lists of die sizes that callers supply.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace dice::detail::range {

/// The largest size in a list of die sizes. It keeps the solver's products within 128 bits.
inline constexpr int maxListedSize = 1'000'000;

/// The most sizes in a list of die sizes: enough for every die from d2 to d100.
inline constexpr std::size_t maxListedSizes = 100;

/// Throws the LimitError for a size past maxListedSize, which is given as text because it may fit no integer.
[[noreturn]] void refuseLargeSize(const std::string& size);

/// Throws Error for a size under 2 and LimitError for one past maxListedSize.
void checkSize(std::int64_t size);

/// Returns each size once, smallest first. Throws as checkSize does, and for an empty list or one past maxListedSizes.
[[nodiscard]] std::vector<int> checkedSizes(std::vector<int> sizes);

/// Every size above 1 that divides one of `sizes`, smallest first.
[[nodiscard]] std::vector<int> withDivisors(const std::vector<int>& sizes);

} // namespace dice::detail::range
