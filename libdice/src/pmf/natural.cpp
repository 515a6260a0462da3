#include "pmf/natural.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dice::detail::pmf {

mpz_class toInteger(Digits number) {
    return number.size() == 1 ? mpz_class(number[0]) : mpz_class(MpzView(number));
}

Natural::Natural(Digits number) {
    *this += number;
}

Natural::Natural(mpz_class number) : big_(std::move(number)) {
    shrink();
}

Natural& Natural::operator+=(Digits other) {
    if (const std::optional<Limb> word = otherIfBothWords(other); word && word_ + *word >= word_) {
        word_ += *word;
        return *this;
    }
    return applyBig(mpz_add, other);
}

Natural& Natural::operator-=(Digits other) {
    if (const std::optional<Limb> word = otherIfBothWords(other)) {
        word_ -= *word;
        return *this;
    }
    return applyBig(mpz_sub, other);
}

Natural& Natural::operator*=(Digits other) {
    Limb product = 0;
    if (const std::optional<Limb> word = otherIfBothWords(other);
        word && !__builtin_mul_overflow(word_, *word, &product)) {
        word_ = product;
        return *this;
    }
    return applyBig(mpz_mul, other);
}

Natural& Natural::operator/=(Digits other) {
    if (const std::optional<Limb> word = otherIfBothWords(other)) {
        word_ /= *word;
        return *this;
    }
    return applyBig(mpz_divexact, other);
}

void Natural::scale(Limb above, Limb below) {
    if (!big_) {
        *this *= Natural(above);
        *this /= Natural(below);
        return;
    }
    *big_ *= above;
    mpz_divexact_ui(big_->get_mpz_t(), big_->get_mpz_t(), below);
    shrink();
}

bool Natural::divides(Digits other) const {
    const std::optional<Limb> word = otherIfBothWords(other);
    return word ? *word % word_ == 0 : mpz_divisible_p(MpzView(other), MpzView(*this)) != 0;
}

Natural Natural::gcd(Digits other) const {
    const std::optional<Limb> word = otherIfBothWords(other);
    return word ? std::gcd(word_, *word) : Natural(*this).applyBig(mpz_gcd, other);
}

Digits Natural::bigDigits() const {
    return {mpz_limbs_read(big_->get_mpz_t()), width()};
}

std::optional<Limb> Natural::otherIfBothWords(Digits other) const {
    return big_ || trimmed(other).size() > 1 ? std::nullopt : std::optional(other[0]);
}

Natural& Natural::applyBig(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Digits other) {
    if (!big_) {
        big_.emplace(word_);
    }
    operation(big_->get_mpz_t(), big_->get_mpz_t(), MpzView(other));
    shrink();
    return *this;
}

void Natural::shrink() {
    word_ = 0;
    if (width() <= 1) {
        word_ = big_->get_ui();
        big_.reset();
    }
}

Natural binomial(Limb count, Limb chosen) {
    Natural ways = 1;
    for (Limb i = 0; i < std::min(chosen, count - chosen); ++i) {
        ways.scale(count - i, i + 1);
    }
    return ways;
}

} // namespace dice::detail::pmf
