#include <dice/die.hpp>

#include "roll/bulk.hpp"

#include <ostream>

namespace dice {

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
