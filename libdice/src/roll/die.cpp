#include <dice/die.hpp>

#include "roll/bulk.hpp"

#include <algorithm>
#include <array>
#include <ostream>

namespace dice {

constexpr std::array standardSizeList{4, 6, 8, 10, 12, 20, 100};

bool isStandardSize(std::int64_t size) {
    return std::ranges::binary_search(standardSizeList, size);
}

std::vector<int> standardSizes() {
    return {standardSizeList.begin(), standardSizeList.end()};
}

Die::Die(int faces) : numFaces_(faces) {
    if (faces < 1) {
        throw Error("a die cannot have " + std::to_string(faces) + " faces; give a size of 1 or more");
    }
}

void Die::rollMany(Rng& rng, std::span<int> faces) const {
    static const detail::roll::BlockRoller fastest = detail::roll::blockRollers().back().roll;
    detail::roll::rollInBulk(fastest, rng, numFaces_, faces);
}

std::string Die::toString() const {
    return "d" + std::to_string(numFaces_) + " = " + std::to_string(faceValue_);
}

std::ostream& operator<<(std::ostream& out, const Die& die) {
    return out << die.toString();
}

} // namespace dice
