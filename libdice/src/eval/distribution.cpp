// Implements <dice/distribution.hpp>. A Distribution wraps a Pmf, and `distribution` runs the Evaluator on a roll.
#include <dice/distribution.hpp>

#include "eval/distribution_data.hpp"
#include "eval/evaluator.hpp"
#include "eval/rewrite_lets.hpp"
#include "pmf/accumulator.hpp"
#include "pmf/combine.hpp"
#include "roller/compiled.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace dice {

namespace pmf = detail::pmf;

Distribution detail::eval::toDistribution(std::shared_ptr<pmf::Memory> memory, pmf::PmfPtr odds,
                                          std::optional<ExplosionCut> cut) {
    return DistributionData{std::move(memory), std::move(odds), std::move(cut)}.wrap();
}

Distribution detail::eval::copyToDistribution(const pmf::Pmf& odds, std::optional<ExplosionCut> cut) {
    const Progress silent;
    pmf::Budget budget(std::numeric_limits<std::uint64_t>::max(), std::numeric_limits<std::size_t>::max(), silent);
    return toDistribution(budget.memory(), copied(budget, odds), std::move(cut));
}

pmf::PmfPtr detail::eval::copied(pmf::Budget& budget, const pmf::Pmf& odds) {
    budget.spend(150 + pmf::real(odds.size()) * pmf::real(1 + odds.weights.width()));
    pmf::Pmf copy{pmf::MeteredVector<std::int64_t>(odds.values.begin(), odds.values.end(), budget),
                  pmf::Weights(budget, odds.size(), odds.weights.width()), odds.total};
    std::ranges::copy(odds.weights.run(0, odds.size()), copy.weights.run(0, odds.size()).begin());
    return std::make_shared<const pmf::Pmf>(std::move(copy));
}

pmf::PmfPtr detail::eval::oddsOf(pmf::Budget& budget, pool::ExplosionCuts& cuts, const Expression& expression) {
    const notation::Tree& parsed = roller::treeOf(expression);
    const auto rewritten = parsed.slotNames.empty() ? std::nullopt : std::optional(withCheaperLets(parsed));
    const notation::Tree& tree = rewritten ? *rewritten : parsed;
    try {
        return Evaluator(tree, budget, cuts).oddsOf(tree.root);
    } catch (const arithmetic::FaultError& error) {
        notation::fail(tree, error.location.value_or(tree.root), error.fault);
    }
}

namespace {

mpq_class fractionOf(const mpz_class& numerator, const mpz_class& denominator) {
    mpq_class fraction(numerator, denominator);
    fraction.canonicalize();
    return fraction;
}

mpq_class shareOf(pmf::Digits weight, pmf::Digits total) {
    return fractionOf(pmf::toInteger(weight), pmf::toInteger(total));
}

/// The sum of each weight times the first or the second power of its value.
mpz_class moment(const pmf::Pmf& odds, unsigned long exponent) {
    mpz_class sum;
    mpz_class power;
    for (std::size_t i = 0; i < odds.size(); ++i) {
        if (const std::int64_t value = odds.values[i]; value >= 0 && value <= std::numeric_limits<int>::max()) {
            const auto word = static_cast<unsigned long>(exponent == 1 ? value : value * value);
            mpz_addmul_ui(sum.get_mpz_t(), pmf::MpzView(odds.weights[i]), word);
            continue;
        }
        power = static_cast<long>(odds.values[i]);
        mpz_pow_ui(power.get_mpz_t(), power.get_mpz_t(), exponent);
        mpz_addmul(sum.get_mpz_t(), pmf::MpzView(odds.weights[i]), power.get_mpz_t());
    }
    return sum;
}

/// The first 64 bits of a number that is not 0.
std::uint64_t leadingBits(const mpz_class& number) {
    const auto last = static_cast<mp_size_t>(mpz_size(number.get_mpz_t())) - 1;
    const pmf::Limb high = mpz_getlimbn(number.get_mpz_t(), last);
    const pmf::Limb low = last > 0 ? mpz_getlimbn(number.get_mpz_t(), last - 1) : 0;
    const int zeros = std::countl_zero(high);
    return zeros == 0 ? high : high << zeros | low >> (64 - zeros);
}

/// The size of a quotient over 2^magnitude, rounded to a double, from the leading bits of its parts. They put it within
/// a few units of its 63rd bit, which decides the rounding unless it lies that close to halfway between two doubles.
std::optional<double> quickQuotient(const mpz_class& numerator, const mpz_class& denominator) {
    __extension__ using Wide = unsigned __int128;
    constexpr std::uint64_t doubt = 8;
    const auto quotient = static_cast<std::uint64_t>((Wide{leadingBits(numerator)} << 62U) / leadingBits(denominator));
    const auto below = static_cast<double>(quotient - doubt);
    return below == static_cast<double>(quotient + doubt) ? std::optional(below * 0x1p-62) : std::nullopt;
}

} // namespace

Distribution::Distribution(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

Distribution::Distribution(const std::vector<Outcome>& outcomes) {
    mpz_class total;
    for (const Outcome& outcome : outcomes) {
        if (outcome.weight < 0) {
            throw Error("the weight of " + std::to_string(outcome.value) + " is negative; give weights of 0 or more");
        }
        total += outcome.weight;
    }
    if (total == 0) {
        throw Error("no outcome can occur; give at least one a weight above 0");
    }
    const Progress silent;
    pmf::Budget budget(std::numeric_limits<std::uint64_t>::max(), std::numeric_limits<std::size_t>::max(), silent);
    pmf::Accumulator accumulator(budget, pmf::Natural{total});
    for (const Outcome& outcome : outcomes) {
        pmf::addTo(accumulator[outcome.value], pmf::Natural(outcome.weight));
    }
    data_ = std::make_shared<const Data>(Data{budget.memory(), accumulator.finish(), std::nullopt});
}

std::span<const std::int64_t> Distribution::getValues() const {
    return data_->odds->values;
}

mpz_class Distribution::getWeight(std::int64_t value) const {
    const auto values = getValues();
    const auto place = static_cast<std::size_t>(std::ranges::lower_bound(values, value) - values.begin());
    return place < values.size() && values[place] == value ? pmf::toInteger(data_->odds->weights[place]) : 0;
}

const mpz_class& Distribution::getDenominator() const {
    return data_->denominator;
}

std::int64_t Distribution::getMin() const {
    return data_->odds->min();
}

std::int64_t Distribution::getMax() const {
    return data_->odds->max();
}

const std::optional<ExplosionCut>& Distribution::getCut() const {
    return data_->cut;
}

std::vector<Outcome> Distribution::outcomes() const {
    const pmf::Pmf& odds = *data_->odds;
    std::vector<Outcome> all;
    all.reserve(odds.size());
    for (std::size_t i = 0; i < odds.size(); ++i) {
        all.push_back({odds.values[i], pmf::toInteger(odds.weights[i])});
    }
    return all;
}

std::vector<double> Distribution::probabilities() const {
    const pmf::Pmf& odds = *data_->odds;
    std::vector<double> chances(odds.size());
    for (std::size_t i = 0; i < odds.size(); ++i) {
        chances[i] = toDouble(pmf::toInteger(odds.weights[i]), getDenominator());
    }
    return chances;
}

mpq_class Distribution::exactly(std::int64_t value) const {
    return fractionOf(getWeight(value), getDenominator());
}

mpq_class Distribution::atLeast(std::int64_t value) const {
    return shareOf(weightWhere(*data_->odds, [&](std::int64_t other) { return other >= value; }), data_->odds->total);
}

mpq_class Distribution::atMost(std::int64_t value) const {
    return shareOf(weightWhere(*data_->odds, [&](std::int64_t other) { return other <= value; }), data_->odds->total);
}

mpq_class Distribution::mean() const {
    return fractionOf(moment(*data_->odds, 1), getDenominator());
}

mpq_class Distribution::variance() const {
    const mpq_class centre = mean();
    return fractionOf(moment(*data_->odds, 2), getDenominator()) - centre * centre;
}

double Distribution::standardDeviation() const {
    return std::sqrt(toDouble(variance()));
}

std::int64_t Distribution::quantile(const mpq_class& share) const {
    const mpq_class canonical = share.get_den() == 0 ? -1 : fractionOf(share.get_num(), share.get_den());
    if (canonical < 0 || canonical > 1) {
        throw Error("a quantile is a share from 0 to 1, such as 9/10 or 0.9, not " + share.get_str());
    }
    const pmf::Pmf& odds = *data_->odds;
    mpz_class wanted = canonical.get_num() * getDenominator();
    mpz_cdiv_q(wanted.get_mpz_t(), wanted.get_mpz_t(), canonical.get_den_mpz_t());
    mpz_class reached;
    std::size_t i = 0;
    for (; reached < wanted || i == 0; ++i) {
        mpz_add(reached.get_mpz_t(), reached.get_mpz_t(), pmf::MpzView(odds.weights[i]));
    }
    const mpq_class before = fractionOf(reached - pmf::toInteger(odds.weights[i - 1]), getDenominator());
    const double rounded = toDouble(before);
    const bool meansBefore = before > 0 && before.get_den() < canonical.get_den() &&
                             fractionOf(reached, getDenominator()) != canonical &&
                             (canonical == rounded || canonical == static_cast<double>(static_cast<float>(rounded)));
    return odds.values[i - (meansBefore ? 2 : 1)];
}

std::int64_t Distribution::median() const {
    return quantile(mpq_class(1, 2));
}

std::vector<std::int64_t> Distribution::modes() const {
    const pmf::Pmf& odds = *data_->odds;
    std::vector<std::int64_t> likeliest;
    std::size_t best = 0;
    for (std::size_t i = 0; i < odds.size(); ++i) {
        const int order = mpz_cmp(pmf::MpzView(odds.weights[i]), pmf::MpzView(odds.weights[best]));
        if (order > 0) {
            likeliest.clear();
            best = i;
        }
        if (order >= 0) {
            likeliest.push_back(odds.values[i]);
        }
    }
    return likeliest;
}

Comparison Distribution::compare(const Distribution& other) const {
    const auto [less, equal] = pmf::orderWeights(*data_->odds, *other.data_->odds);
    const pmf::Natural total = data_->odds->total * other.data_->odds->total;
    return {shareOf(less, total), shareOf(equal, total), shareOf(total - less - equal, total)};
}

bool Distribution::operator==(const Distribution& other) const {
    return *data_->odds == *other.data_->odds;
}

Distribution distribution(const Expression& expression, const OddsOptions& options) {
    if (options.depth.value_or(0) < 0) {
        throw Error("the depth of explosions cannot be negative; give 0 or more");
    }
    pmf::Budget budget(options.maxWork, options.maxMemory, options.progress);
    detail::pool::ExplosionCuts cuts(options.depth);
    budget.report(0);
    pmf::PmfPtr odds = detail::eval::oddsOf(budget, cuts, expression);
    budget.report(1);
    return detail::eval::toDistribution(budget.memory(), std::move(odds), cuts.likeliest());
}

// Rounds to the nearest double, ties to even. GMP's own conversions truncate, and leave overflow to the platform.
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

    if (numerator == 0) {
        return 0;
    }
    if (const auto quick = quickQuotient(numerator, denominator); quick && magnitude > Limits::min_exponent) {
        return sign * std::ldexp(*quick, static_cast<int>(magnitude));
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
