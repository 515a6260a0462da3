#include <dice/error.hpp>
#include <dice/range.hpp>

#include <ostream>
#include <utility>

namespace dice {

Range::Range(std::int64_t first, std::int64_t second) : min_(first), max_(second) {
    putInOrder();
    if (min_ < -maxRangeEnd || max_ > maxRangeEnd) {
        throw Error("the range " + toString() + " reaches too far; keep both ends within 10^18 of zero");
    }
}

void Range::putInOrder() {
    if (min_ > max_) {
        swapEnds();
    }
}

void Range::swapEnds() {
    std::swap(min_, max_);
}

std::string Range::toString() const {
    return '[' + std::to_string(min_) + ".." + std::to_string(max_) + ']';
}

std::ostream& operator<<(std::ostream& out, const Range& range) {
    return out << range.toString();
}

} // namespace dice
