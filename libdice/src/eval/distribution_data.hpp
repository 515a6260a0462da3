// Passing between the public Distribution and the Pmf that it holds.
#pragma once

#include "pool/pool_spec.hpp"

#include <dice/distribution.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace dice::detail::eval {

/// The running totals of the weights, end to end and each as wide as a weight. The first `sample` builds them.
struct SamplingTable {
    std::once_flag isBuilt;
    std::vector<pmf::Limb> runningTotals;
};

struct DistributionData {
    std::shared_ptr<pmf::Memory> memory; ///< must outlive `odds`, which gives its bytes back when freed
    pmf::PmfPtr odds;
    std::optional<ExplosionCut> cut;
    mpz_class denominator = pmf::toInteger(odds->total);
    std::unique_ptr<SamplingTable> samplingTable = std::make_unique<SamplingTable>();

    [[nodiscard]] static const DistributionData& of(const Distribution& odds) { return *odds.data_; }
    [[nodiscard]] Distribution wrap() && {
        return Distribution(std::make_shared<const DistributionData>(std::move(*this)));
    }
};

/// Wraps odds that were allocated from `memory`. A Memory is not safe to share between threads and a Distribution is,
/// so nothing else may use this one afterwards. For one of several results of a Budget, use `copyToDistribution`.
Distribution toDistribution(std::shared_ptr<pmf::Memory> memory, pmf::PmfPtr odds,
                            std::optional<ExplosionCut> cut = {});
/// A Distribution with a copy of the odds, which counts against no Budget.
Distribution copyToDistribution(const pmf::Pmf& odds, std::optional<ExplosionCut> cut = {});

/// The odds that a Distribution holds, to be read while it lives. To compute with them, take them `copied`.
inline const pmf::PmfPtr& pmfOf(const Distribution& odds) {
    return DistributionData::of(odds).odds;
}

/// The odds of a roll, within a budget that the caller may share with other work. Throws as `distribution` does.
pmf::PmfPtr oddsOf(pmf::Budget& budget, pool::ExplosionCuts& cuts, const Expression& expression);

/// The same odds in the memory of this budget.
pmf::PmfPtr copied(pmf::Budget& budget, const pmf::Pmf& odds);

} // namespace dice::detail::eval
