// The operations that make one Distribution from others, and sampling. Each operation has a Budget of its own and
// copies its operands into it, because the memory of an operand may be in use on another thread.
#include "eval/distribution_data.hpp"
#include "pmf/accumulator.hpp"
#include "pmf/combine.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <iterator>
#include <string_view>

namespace dice::detail::eval {
namespace {

/// What a call of the user's function is taken to cost.
constexpr pmf::Cost callCost = 10;

class Operation {
public:
    explicit Operation(const OddsOptions& options) : budget(options.maxWork, options.maxMemory, options.progress) {
        budget.report(0);
    }

    /// The odds of an operand. Its cut passes to the result, unless another operand's is likelier.
    pmf::PmfPtr take(const Distribution& operand) {
        if (const auto& cut = operand.getCut(); cut && (!cut_ || cut->chance > cut_->chance)) {
            cut_ = cut;
        }
        return copied(budget, *pmfOf(operand));
    }

    template <class Work>
    Distribution finish(const Work& work) {
        try {
            pmf::PmfPtr odds = work();
            budget.report(1);
            return toDistribution(budget.memory(), std::move(odds), cut_);
        } catch (const arithmetic::FaultError& error) {
            throw Error(error.fault == arithmetic::Fault::DivisionByZero
                            ? "the divisor can be 0; leave that value out with `given`, or replace it with `map`"
                            : "the result can be too large for 64 bits (about 9.2e18); use smaller numbers");
        }
    }

    pmf::Budget budget;

private:
    std::optional<ExplosionCut> cut_;
};

Distribution applyOperator(pmf::Operator op, const Distribution& left, const Distribution& right) {
    const OddsOptions defaults;
    Operation operation(defaults);
    return operation.finish(
        [&] { return pmf::combine(operation.budget, op, operation.take(left), operation.take(right)); });
}

std::vector<pmf::Limb> runningTotals(const pmf::Pmf& odds) {
    const pmf::Digits weights = odds.weights.run(0, odds.size());
    const std::size_t width = odds.weights.width();
    std::vector<pmf::Limb> totals(weights.begin(), weights.end());
    for (std::size_t at = width; at < totals.size(); at += width) {
        pmf::addTo({&totals[at], width}, {&totals[at - width], width});
    }
    return totals;
}

} // namespace
} // namespace dice::detail::eval

namespace dice {

Distribution::Operand::Operand(std::int64_t number) : data(Distribution({{number, mpz_class(1)}}).data_) {}

Distribution Distribution::apply(char sign, const Operand& left, const Operand& right) {
    using enum detail::arithmetic::Operator;
    constexpr std::array operators{Add, Subtract, Multiply, Divide, Remainder};
    return detail::eval::applyOperator(operators.at(std::string_view("+-*/%").find(sign)), Distribution(left.data),
                                       Distribution(right.data));
}

Distribution Distribution::map(const std::function<std::int64_t(std::int64_t)>& function,
                               const OddsOptions& options) const {
    detail::eval::Operation operation(options);
    return operation.finish([&] { return detail::pmf::mapped(operation.budget, *operation.take(*this), function); });
}

Distribution Distribution::combine(const Distribution& other,
                                   const std::function<std::int64_t(std::int64_t, std::int64_t)>& function,
                                   const OddsOptions& options) const {
    using namespace detail::pmf;
    detail::eval::Operation operation(options);
    return operation.finish([&] {
        const PmfPtr left = operation.take(*this);
        return mappedPairs(operation.budget, *left, *operation.take(other), function, detail::eval::callCost);
    });
}

Distribution Distribution::given(const std::function<bool(std::int64_t)>& condition, const OddsOptions& options) const {
    detail::eval::Operation operation(options);
    return operation.finish([&] {
        std::vector<std::int64_t>
            kept; // `conditioned` asks twice about each value, and the user's function is asked once.
        std::ranges::copy_if(getValues(), std::back_inserter(kept), std::cref(condition));
        if (kept.empty()) {
            throw Error("no value meets the condition; give one that can hold");
        }
        return detail::pmf::conditioned(operation.budget, *operation.take(*this),
                                        [&](std::int64_t value) { return std::ranges::binary_search(kept, value); });
    });
}

Distribution Distribution::sumOf(std::int64_t count, const OddsOptions& options) const {
    if (count < 0) {
        throw Error("the number of rolls cannot be negative; give 0 or more");
    }
    detail::eval::Operation operation(options);
    return operation.finish([&] {
        return count == 0 ? detail::pmf::constant(operation.budget, 0)
                          : detail::pmf::convolutionPower(operation.budget, operation.take(*this), count);
    });
}

Distribution Distribution::mixture(const std::vector<std::pair<Distribution, mpz_class>>& cases,
                                   const OddsOptions& options) {
    using namespace detail::pmf;
    mpz_class total;
    for (const auto& [odds, weight] : cases) {
        if (weight < 0) {
            throw Error("a case of the mixture has a negative weight; give weights of 0 or more");
        }
        total += weight;
    }
    if (total == 0) {
        throw Error("no case of the mixture can occur; give at least one a weight above 0");
    }
    detail::eval::Operation operation(options);
    return operation.finish([&] {
        Mixture mixed(operation.budget, Natural(total));
        for (const auto& [odds, weight] : cases) {
            if (weight != 0) {
                mixed.add(Natural(weight), *operation.take(odds));
            }
        }
        return mixed.finish();
    });
}

// Inverse transform sampling. A ticket below the denominator is drawn by rejection, from as many bits as the
// denominator has, low word first. The value is the first whose running total of weights is above the ticket.
std::int64_t Distribution::sample(Rng& rng) const {
    using namespace detail::pmf;
    const Pmf& odds = *data_->odds;
    auto& table = *data_->samplingTable;
    std::call_once(table.isBuilt, [&] { table.runningTotals = detail::eval::runningTotals(odds); });

    const Digits total = odds.total;
    const std::size_t width = total.size();
    Limb word = 0;
    std::vector<Limb> words(width > 1 ? width : 0);
    const Cell ticket = width > 1 ? Cell(words) : Cell(&word, 1);
    const auto reaches = [&](const Limb* bound) {
        return mpn_cmp(ticket.data(), bound, static_cast<mp_size_t>(width)) >= 0;
    };
    do {
        std::ranges::generate(ticket, std::ref(rng));
        ticket.back() >>= std::countl_zero(total.back());
    } while (reaches(total.data()));
    const auto isPassed = [&](const std::int64_t& value) {
        return reaches(&table.runningTotals[static_cast<std::size_t>(&value - odds.values.data()) * width]);
    };
    return *std::ranges::partition_point(odds.values, isPassed);
}

} // namespace dice
