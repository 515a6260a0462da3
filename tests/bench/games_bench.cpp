// Imports and checks each Scott Adams game in a folder, and prints a Markdown table.
//
//     games_bench FOLDER [SECONDS]
//
// A game without treasures needs its winning text in FOLDER/wins.json, as in {"adv04": "HURRAH"}.
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <zuul/check.hpp>
#include <zuul/import.hpp>

#include <sys/resource.h>

#include <fstream>
#include <set>
#include <span>

namespace {

using Seconds = std::chrono::duration<double>;

void timeGame(const std::filesystem::path& path, const zuul::ImportOptions& options, Seconds timeout) {
    const auto start = std::chrono::steady_clock::now();
    const zuul::ImportedGame game = zuul::importGameFile(path, options);
    if (!game.hasWin) {
        fmt::print("| {} | | needs its text in wins.json | | |\n", path.stem().string());
        return;
    }
    const zuul::World world = zuul::World::fromText(game.toml);
    const auto loaded = std::chrono::steady_clock::now();
    const zuul::CheckReport report = zuul::check(world, {.timeout = timeout, .findShortest = false});
    const zuul::Solution& solution = report.solution;
    fmt::print(
        "| {} | {:.0f} ms | {} | {} | {:.1f} s |\n", path.stem().string(), 1000 * Seconds(loaded - start).count(),
        solution.verdict == zuul::Verdict::Winnable     ? fmt::format("{} moves", solution.walkthrough.commands.size())
        : solution.verdict == zuul::Verdict::Unwinnable ? "unwinnable"
                                                        : "unknown",
        report.deadEnds == zuul::DeadEnds::Found  ? "found"
        : report.deadEnds == zuul::DeadEnds::None ? "none"
                                                  : "unknown",
        Seconds(std::chrono::steady_clock::now() - loaded).count());
    std::fflush(stdout);
}

void timeGames(const std::filesystem::path& folder, Seconds timeout) {
    std::ifstream file(folder / "wins.json");
    const nlohmann::json wins = file ? nlohmann::json::parse(file) : nlohmann::json::object();
    fmt::print("| Game | Import | Win | Dead ends | Check |\n| --- | --- | --- | --- | --- |\n");
    for (const std::filesystem::path& path :
         std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
        if (path.extension() == ".dat" || path.extension() == ".sao") {
            const std::string text = wins.value(path.stem().string(), "");
            timeGame(path, text.empty() ? zuul::ImportOptions() : zuul::ImportOptions{{text}}, timeout);
        }
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("\nPeak memory: {} MB\n", usage.ru_maxrss / 1024);
}

} // namespace

int main(int argc, char** argv) try {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    if (argc < 2 || argc > 3) {
        std::fputs("usage: games_bench FOLDER [SECONDS]\n", stderr);
        return 2;
    }
    timeGames(arguments[1], Seconds(argc == 3 ? std::stod(arguments[2]) : 60));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "games_bench: %s\n", error.what());
    return 2;
}
