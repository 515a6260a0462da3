// Uses every public name that libdice 1.1 added. Later releases must pass it as it stands.
#include "expect.hpp"

#include <dice/design.hpp>
#include <dice/program.hpp>
#include <dice/report.hpp>
#include <dice/table.hpp>

#include <random>
#include <sstream>
#include <unordered_set>

namespace {

dice::Distribution oddsOf(const char* roll) {
    return dice::distribution(dice::parse(roll));
}

void useTerms() {
    const dice::RollLimits limits{
        .maxRollBytes = 99, .maxNesting = 9, .maxDice = 9, .maxRollSteps = 999, .maxResultBytes = 9999};
    const dice::Expression open = dice::parse(
        "d1crit[fire] + str", {.dialect = dice::Dialect::Native, .allowsOpenNames = true, .limits = limits});
    EXPECT(open.getOpenNames().at(0) == "str" && !open.hasTest() && dice::RollLimits::forChat().maxDice == 1000);
    const dice::Breakdown parts = open.bind({{"str", 2}}).rollTerms();
    const dice::RolledTerm& fire = parts.whole.terms.at(0);
    EXPECT(parts.whole.total == 3 && parts.totalsByLabel.at("fire") == 1 && !parts.natural);
    EXPECT(fire.text == "d1crit" && fire.label == "fire" && fire.kept && fire.lead.empty() && fire.tail.empty());
    EXPECT(fire.dice.at(0).critical && !fire.dice.at(0).fumble);
    for (const dice::Dialect dialect : {dice::Dialect::Roll20, dice::Dialect::Foundry, dice::Dialect::Avrae}) {
        EXPECT(dice::parse("1d6", {.dialect = dialect}) == dice::parse("d6"));
    }
}

void useRollsAsValues() {
    const dice::Expression one = dice::parse("d1");
    std::minstd_rand engine;
    EXPECT(one.rollWith(engine).total == one.rollTotalWith(engine) && one.rollTermsWith(engine).whole.total == 1);
    EXPECT((one + one.withDoubledDice() - one + 2 - 1).rollTotal() == 3 && dice::Expression() < one);
    EXPECT(one.withAdvantage().withDisadvantage() == one && std::unordered_set{one}.contains(one));
    std::ostringstream out;
    out << one;
    EXPECT(out.str() == "d1");

    dice::Table<int> table{{7, 2}};
    table.add(8, 0);
    EXPECT(table.roll() == 7 && table.roll(engine) == 7 && table.getTotalWeight() == 2);
    dice::Deck<int> deck{4};
    deck.add(4);
    deck.shuffle();
    deck.shuffle(engine);
    EXPECT(deck.draw() == 4 && deck.size() == 1 && dice::Deck<int>(deck.getCards()).draw() == 4 && !deck.empty());
}

void useOperations() {
    const dice::Distribution coin = oddsOf("d2");
    EXPECT(coin + coin == coin.sumOf(2) && coin - 3 == -coin && 2 * coin / 2 == coin && coin % 2 == coin - 1);
    EXPECT(coin.map([](std::int64_t face) { return 3 - face; }) == coin);
    EXPECT(coin.combine(coin, [](std::int64_t a, std::int64_t b) { return a + b; }) == oddsOf("2d2"));
    EXPECT(coin.given([](std::int64_t face) { return face == 2; }).sample() == 2);
    EXPECT(dice::Distribution::mixture({{coin, 1}, {coin + 2, 1}}) == oddsOf("d4"));
}

void useTuning() {
    const dice::DesignTarget target{.mean = 7};
    const dice::TuneResult tuned = dice::tune(
        target, {dice::TuneParameter{.name = "n", .values = {1, 2, 3}}},
        [](const std::vector<dice::Constant>& values) { return dice::distribution(dice::parse("(n)d6", {values})); },
        1);
    const dice::TuneFit& best = tuned.settings.at(0);
    EXPECT(best.values.at(0).value == 2 && best.error == 0 && tuned.whyNone.empty() && tuned.whyLeftOut.empty());
    EXPECT(dice::parseChance("2:3%").chanceIn(best.odds) == mpq_class(1, 36));
    const dice::DesignResult designed = dice::design(target, {.maxDice = 1, .plain = true, .maxSameSizeDice = 2});
    std::ostringstream out;
    dice::report::writeFits(out, target, designed);
    dice::report::writeFits(out, target, tuned);
    EXPECT(!designed.even && !out.str().empty());
}

dice::ProgramOutput usePrograms() {
    int calls = 0;
    const dice::ProgramOptions options{.file = "a.dice",
                                       .overrides = {{"N", "2"}},
                                       .onOutput = [&](const dice::ProgramOutput&) { ++calls; },
                                       .onWarning = [&](const std::string&) { calls += 10; },
                                       .progress = {},
                                       .maxWork = 1'000'000,
                                       .maxMemory = 1'000'000};
    const auto outputs = dice::runProgram("N: 1 loop I over {5} { output Nd2 named \"[I]\" } output (d2, 3)", options);
    const dice::ProgramOutput& first = outputs.at(0);
    EXPECT(calls == 2 && first.name == "5" && first.distribution == oddsOf("2d2") && first.getOdds() == oddsOf("2d2"));
    EXPECT(first.values.empty() && first.probabilities.empty() && first.valueNames.empty() && first.statement == 0);
    EXPECT(first.pattern == "[I]" && first.loops.at(0).value == 5);
    const dice::OutputPart& part = outputs.at(1).parts.at(1);
    EXPECT(part.name.empty() && part.values.at(0) == 3 && part.valueNames.empty());
    const auto mistake = thrownBy<dice::ProgramError>([] { return dice::runProgram("\noutput )"); });
    EXPECT(mistake.getLine() == 2 && mistake.getColumn() == 8 && !mistake.getReason().empty());
    return first;
}

void useReports(const dice::ProgramOutput& output) {
    using namespace dice::report;
    const Label label{.name = "a", .parameters = {{"n", 1}}, .expression = "d1", .isTest = false};
    EXPECT(label.getTitle() == "a (n=1)");
    dice::Rng rng(1);
    for (const auto& [content, view] : {std::pair(Content::All, View::Exactly),
                                        {Content::Summary, View::AtLeast},
                                        {Content::Outcomes, View::AtMost}}) {
        Report report(Options{.content = content,
                              .view = view,
                              .fractions = true,
                              .simulatedRolls = 0,
                              .mentionsFlags = false,
                              .plot = "",
                              .against = "",
                              .given = ""});
        report.add(label, simulate(dice::parse("d1"), 10, rng));
        report.add(output);
        const Report moved = std::move(report);
        std::ostringstream out;
        moved.writeText(out, TextStyle{.width = 60, .colour = false, .unicode = false});
        moved.writeCsv(out);
        moved.writeJson(out);
        moved.writeSvg(out);
        EXPECT(moved.getNotes().empty() && out.str().find("<svg") != std::string::npos);
    }
}

} // namespace

int main() {
    useTerms();
    useRollsAsValues();
    useOperations();
    useTuning();
    useReports(usePrograms());
}
