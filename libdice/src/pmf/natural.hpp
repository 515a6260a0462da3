// A natural number that is stored in a machine word while it fits, and in a GMP integer beyond that. The denominators
// of most rolls fit a word, so they need no allocation.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <span>

namespace dice::detail::pmf {

static_assert(GMP_NUMB_BITS == 64 && sizeof(long) == sizeof(std::int64_t), "exact odds need a 64-bit GMP");

using Limb = mp_limb_t;
/// A view of a natural number: at least one limb (64-bit digit), least significant first.
using Digits = std::span<const Limb>;

/// Without leading zeros, and so empty for 0.
inline Digits trimmed(Digits number) {
    std::size_t size = number.size();
    while (size > 0 && number[size - 1] == 0) {
        --size;
    }
    return number.first(size);
}

/// Presents digits to GMP's integer functions as a read-only operand, without a copy.
class MpzView {
public:
    explicit MpzView(Digits number) { mpz_roinit_n(integer_, number.data(), static_cast<mp_size_t>(number.size())); }
    operator mpz_srcptr() const { return integer_; }

private:
    mpz_t integer_{};
};

mpz_class toInteger(Digits number);

/// A difference must not be negative, and a division must leave no remainder.
class Natural {
public:
    Natural(Limb word = 0) : word_(word) {}
    explicit Natural(Digits number);
    /// The number must not be negative.
    explicit Natural(mpz_class number);

    /// Valid until the number changes.
    operator Digits() const { return big_ ? bigDigits() : Digits(&word_, 1); }
    [[nodiscard]] std::size_t width() const { return big_ ? mpz_size(big_->get_mpz_t()) : 1; }
    /// The number, if it fits a word.
    [[nodiscard]] std::optional<Limb> word() const { return big_ ? std::nullopt : std::optional(word_); }

    Natural& operator+=(Digits other);
    Natural& operator-=(Digits other);
    Natural& operator*=(Digits other);
    Natural& operator/=(Digits other);
    /// Multiplies by one word and divides by another.
    void scale(Limb above, Limb below);
    [[nodiscard]] bool divides(Digits other) const;
    [[nodiscard]] Natural gcd(Digits other) const;

    friend Natural operator+(Natural left, const Natural& right) { return std::move(left += right); }
    friend Natural operator-(Natural left, const Natural& right) { return std::move(left -= right); }
    friend Natural operator*(Natural left, const Natural& right) { return std::move(left *= right); }
    friend Natural operator/(Natural left, const Natural& right) { return std::move(left /= right); }
    bool operator==(const Natural&) const = default;

private:
    [[nodiscard]] Digits bigDigits() const;
    [[nodiscard]] std::optional<Limb> otherIfBothWords(Digits other) const;
    Natural& applyBig(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Digits other);
    void shrink();

    Limb word_ = 0;                ///< 0 while `big_` holds the number
    std::optional<mpz_class> big_; ///< only for a number past a word
};

Natural binomial(Limb count, Limb chosen);

} // namespace dice::detail::pmf
