// A fraction to the nearest double, ties to even. GMP's own conversions truncate, and leave overflow to the platform.
#include <dice/distribution.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace dice {

double toDouble(const mpz_class& numerator, const mpz_class& denominator) {
    using Limits = std::numeric_limits<double>;
    if (denominator == 0) {
        throw Error("a fraction cannot have a denominator of 0");
    }
    const double sign = sgn(numerator) * sgn(denominator);
    const auto bitsOf = [](const mpz_class& number) {
        return static_cast<long>(mpz_sizeinbase(number.get_mpz_t(), 2));
    };
    const long magnitude = bitsOf(numerator) - bitsOf(denominator);
    if (magnitude > Limits::max_exponent) {
        return sign * Limits::infinity();
    }

    // The quotient in units of 2^exponent has two or three bits more than the double can hold.
    const long exponent = std::max<long>(magnitude, Limits::min_exponent) - Limits::digits - 2;
    mpz_class quotient = abs(numerator);
    mpz_class divisor = abs(denominator);
    (exponent < 0 ? quotient : divisor) <<= static_cast<unsigned long>(std::abs(exponent));
    mpz_class remainder;
    mpz_tdiv_qr(quotient.get_mpz_t(), remainder.get_mpz_t(), quotient.get_mpz_t(), divisor.get_mpz_t());

    const int spare = bitsOf(quotient) > Limits::digits + 2 ? 3 : 2;
    const unsigned long half = 1UL << (spare - 1);
    const unsigned long rest = quotient.get_ui() % (2 * half);
    const unsigned long kept = quotient.get_ui() / (2 * half);
    const bool up = rest > half || (rest == half && (remainder != 0 || kept % 2 == 1));
    return sign * std::ldexp(static_cast<double>(kept + (up ? 1 : 0)), static_cast<int>(exponent) + spare);
}

double toDouble(const mpq_class& fraction) {
    return toDouble(fraction.get_num(), fraction.get_den());
}

} // namespace dice
