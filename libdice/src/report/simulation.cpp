#include <dice/report.hpp>

#include <algorithm>
#include <chrono>
#include <unordered_map>

namespace dice::report {

Distribution simulate(const Expression& expression, std::uint64_t rolls, Rng& rng, const Progress& progress) {
    constexpr std::size_t maxSimulatedValues = 1'000'000; // This many different totals take about 200 MB.
    constexpr std::size_t largestBatch = 16384;
    if (rolls == 0) {
        throw Error("a simulation needs at least one roll");
    }
    using Clock = std::chrono::steady_clock;
    std::unordered_map<std::int64_t, std::uint64_t> counts;
    std::vector<std::int64_t> totals;
    std::size_t batch = 1;
    for (std::uint64_t done = 0; done < rolls; done += totals.size()) {
        if (progress && !progress(static_cast<double>(done) / static_cast<double>(rolls))) {
            throw Cancelled();
        }
        const Clock::time_point start = Clock::now();
        totals.resize(std::min<std::uint64_t>(batch, rolls - done));
        expression.rollTotals(rng, totals);
        for (const std::int64_t total : totals) {
            ++counts[total];
        }
        if (counts.size() > maxSimulatedValues) {
            throw LimitError("maxSimulatedValues",
                             "the simulation saw more than " + std::to_string(maxSimulatedValues) +
                                 " different totals (maxSimulatedValues); simulate fewer rolls, or divide the "
                                 "roll to group its totals");
        }
        // Batches grow only while they are quick, so that cancelling is prompt. Their size does not change the dice.
        if (Clock::now() - start < std::chrono::milliseconds(10)) {
            batch = std::min(2 * batch, largestBatch);
        }
    }
    std::vector<Outcome> outcomes;
    outcomes.reserve(counts.size());
    for (const auto& [value, count] : counts) {
        outcomes.push_back({value, count});
    }
    return Distribution(outcomes);
}

} // namespace dice::report
