#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dice::detail {

/// Throws the LimitError for a size past maxListedSize, which is given as text because it may fit no integer.
[[noreturn]] void refuseLargeSize(const std::string& size);

/// Throws Error for a size under 2 and LimitError for one past maxListedSize.
void checkSize(std::int64_t size);

/// Each size once, smallest first. Throws as checkSize does, Error for no sizes and LimitError past maxListedSizes.
[[nodiscard]] std::vector<int> checkedSizes(std::vector<int> sizes);

/// Every size above 1 that divides one of `sizes`, smallest first.
[[nodiscard]] std::vector<int> withDivisors(const std::vector<int>& sizes);

} // namespace dice::detail
