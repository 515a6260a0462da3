// Rolling beside its peers: std::mt19937 with uniform_int_distribution, and Debian's `rolldice` if it is installed.
// The ratios come last.
#include "roll/bulk.hpp"
#include "support/process.hpp"

#include <dice/die.hpp>
#include <dice/expression.hpp>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>
#include <random>

namespace {

constexpr std::size_t batch = 4096;

/// Keeps each benchmark's best time for one item, in nanoseconds.
class Collector : public benchmark::ConsoleReporter {
public:
    Collector() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override { // NOLINT(readability-identifier-naming)
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration && !run.error_occurred) {
                const double time = 1e9 / run.counters.at("items_per_second").value;
                double& best = times_.try_emplace(run.run_name.function_name, time).first->second;
                best = std::min(best, time);
            }
        }
    }

    void compare(const std::string& ours, const std::string& peer) const {
        if (times_.contains(ours) && times_.contains(peer)) {
            fmt::print("{:<28}{:>12.2f} ns  {:<24}{:>12.2f} ns {:>8.2f} times as fast\n", ours, times_.at(ours), peer,
                       times_.at(peer), times_.at(peer) / times_.at(ours));
        }
    }

private:
    std::map<std::string, double> times_;
};

template <class Value, class Fill>
void addFilling(const std::string& name, Fill fill) {
    benchmark::RegisterBenchmark(name.c_str(), [fill](benchmark::State& state) mutable {
        std::vector<Value> values(batch);
        for ([[maybe_unused]] auto iteration : state) {
            fill(std::span(values));
            benchmark::DoNotOptimize(values.data());
            benchmark::ClobberMemory();
        }
        state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(batch));
    });
}

void addDie(int size) {
    const std::string die = " d" + std::to_string(size);
    benchmark::DoNotOptimize(size); // as for a size that a user typed
    addFilling<int>("mt19937" + die, [generator = std::mt19937(1),
                                      face = std::uniform_int_distribution(1, size)](std::span<int> faces) mutable {
        std::ranges::generate(faces, [&] { return face(generator); });
    });
    addFilling<int>("Die::roll" + die, [rng = dice::Rng(1), one = dice::Die(size)](std::span<int> faces) mutable {
        std::ranges::generate(faces, [&] { return one.roll(rng); });
    });
    addFilling<int>("Die::rollMany" + die,
                    [rng = dice::Rng(1), size](std::span<int> faces) mutable { dice::Die(size).rollMany(rng, faces); });
    for (const auto roller : dice::detail::roll::blockRollers()) {
        addFilling<int>(roller.name + die, [rng = dice::Rng(1), roller, size](std::span<int> faces) mutable {
            dice::detail::roll::rollInBulk(roller.roll, rng, size, faces);
        });
    }
}

void addProgram(const std::string& name, const std::vector<std::string>& argv, std::int64_t items) {
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        for ([[maybe_unused]] auto iteration : state) {
            if (test::runSilently(argv) != 0) {
                state.SkipWithError("it is not installed, or it failed");
                return;
            }
        }
        state.SetItemsProcessed(state.iterations() * items);
    })->UseRealTime();
}

} // namespace

int main(int argc, char** argv) {
    const std::vector sizes{6, 20, 100};
    std::ranges::for_each(sizes, addDie);
    for (const char* text :
         {"d20+5", "4d6dl1+2", "100d6", "10d10kh5", "10d10!cs>=8", "let r = d20 in if r == 20 then 4d6 else 2d6"}) {
        addFilling<std::int64_t>(std::string("rollTotals ") + text,
                                 [rng = dice::Rng(1), roll = dice::parse(text)](
                                     std::span<std::int64_t> totals) mutable { roll.rollTotals(rng, totals); });
    }
    std::vector<std::string> rolldice(41, "25000x4d6+2s1");
    rolldice.front() = "/usr/games/rolldice";
    addProgram("dicebag, a total", {test::programPath("dicebag"), "4d6dl1+2", "--total", "-n", "1000000"}, 1'000'000);
    addProgram("rolldice, a total", rolldice, 1'000'000);
    addProgram("dicebag d20", {test::programPath("dicebag"), "d20"}, 1);
    addProgram("rolldice 1d20", {rolldice.front(), "1d20"}, 1);

    benchmark::Initialize(&argc, argv);
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector);
    fmt::print("\n");
    for (const char* ours : {"Die::rollMany", "avx512", "avx2", "portable", "Die::roll"}) {
        for (const int size : sizes) {
            collector.compare(fmt::format("{} d{}", ours, size), fmt::format("mt19937 d{}", size));
        }
    }
    collector.compare("dicebag, a total", "rolldice, a total");
    collector.compare("dicebag d20", "rolldice 1d20");
}
