#include "dicebag/commands.hpp"

#include "common/streams.hpp"
#include "support/json_writer.hpp"
#include "support/strings.hpp"

#include <dice/bag.hpp>

#include <array>
#include <charconv>
#include <optional>
#include <tuple>

namespace dicebag {

namespace {

/// Colours the dice of `Result::working` by their marks, such as `~1~` and `6!`. It never holds a label or a comment.
std::string paintDice(std::string_view working) {
    std::string painted;
    while (!working.empty()) {
        const std::size_t end = working[0] == '~' ? working.find('~', 1) + 1 : working.find_first_of(" ,[]{}()~");
        const std::string_view piece = working.substr(0, std::max<std::size_t>(end, 1));
        const bool isDie = support::isDigit(piece[0]) || (piece[0] == '-' && piece.size() > 1);
        if (piece[0] == '~') {
            painted += app::paint(piece, app::Colour::Dim);
        } else if (isDie && (piece.ends_with('*') || piece.ends_with('f'))) {
            painted += app::paint(piece, piece.ends_with('*') ? app::Colour::Green : app::Colour::Red);
        } else if (isDie && piece.find('!') != std::string_view::npos) {
            painted += app::paint(piece, app::Colour::Yellow);
        } else {
            painted += piece;
        }
        working.remove_prefix(piece.size());
    }
    return painted;
}

/// Prints each roll as a line of JSON.
class JsonPrinter {
public:
    void print(const std::string& expression, const dice::Result& result) {
        roll_["expression"] = expression;
        roll_["total"] = result.total;
        json_.openObject(roll_);
        json_.openArrayAt("dice");
        for (const dice::RolledDie& die : result.dice) {
            json_.addText(textOf(die));
        }
        json_.close();
        json_.close();
    }

private:
    static auto fieldsOf(const dice::RolledDie& die) {
        return std::tie(die.face, die.value, die.kept, die.rerolled, die.exploded, die.successes, die.die, die.label,
                        die.critical, die.fumble);
    }

    /// Serialising a die takes longer than rolling it, and the same few dice keep coming up, so they are cached.
    const support::JsonText& textOf(const dice::RolledDie& die) {
        const std::size_t hash =
            std::hash<std::string>()(die.die) + (2 * static_cast<std::size_t>(die.face)) + (die.kept ? 1 : 0);
        auto& [cachedDie, text] = cache_[hash % cache_.size()];
        if (!text || fieldsOf(cachedDie) != fieldsOf(die)) {
            cachedDie = die;
            text.emplace(jsonOf(die));
        }
        return *text;
    }

    const support::Json& jsonOf(const dice::RolledDie& die) {
        die_["die"] = die.die;
        die_["value"] = die.value;
        die_["kept"] = die.kept;
        die_["face"] = die.face;
        die_["rerolled"] = die.rerolled;
        die_["exploded"] = die.exploded;
        for (const char* const key : {"successes", "label", "critical", "fumble"}) {
            die_.erase(key);
        }
        if (die.successes != 0) {
            die_["successes"] = die.successes;
        }
        if (!die.label.empty()) {
            die_["label"] = die.label;
        }
        if (die.critical) {
            die_["critical"] = true;
        }
        if (die.fumble) {
            die_["fumble"] = true;
        }
        return die_;
    }

    support::JsonWriter json_{app::out(), support::JsonWriter::Layout::OneLine};
    // Filling these two again is several times as quick as making new objects.
    support::Json roll_;
    support::Json die_;
    std::array<std::pair<dice::RolledDie, std::optional<support::JsonText>>, 512> cache_;
};

void printJson(const std::string& expression, const dice::Result& result) {
    static JsonPrinter printer; // Its cache serves every line of a file.
    printer.print(expression, result);
}

constexpr std::size_t longestTotal = 21;

/// Writes a total and a line end into room for `longestTotal` characters, and returns the end of them.
char* writeLine(char* out, std::int64_t total) {
    if (total >= 0 && total < 100) { // Without a branch on the number of digits, which no predictor could guess.
        const auto small = static_cast<unsigned>(total);
        *out = static_cast<char>('0' + (small / 10));
        out += small >= 10 ? 1 : 0;
        *out++ = static_cast<char>('0' + (small % 10));
    } else {
        out = std::to_chars(out, out + longestTotal - 1, total).ptr;
    }
    *out = '\n';
    return out + 1;
}

void printTotal(std::int64_t total) {
    std::array<char, longestTotal> line{};
    app::print({line.data(), writeLine(line.data(), total)});
}

/// Rolls and prints in batches, which is several times as quick as one by one.
void printTotals(const dice::Expression& expression, std::uint64_t times, dice::Rng& rng) {
    constexpr std::size_t largestBatch = 1024;
    static std::array<std::int64_t, largestBatch> totals;
    static std::array<char, largestBatch * longestTotal> lines;
    for (std::size_t size = 1; times > 0; size = std::min(2 * size, largestBatch)) {
        const std::span batch = std::span(totals).first(std::min<std::uint64_t>(size, times));
        const dice::Rng before = rng;
        times -= batch.size();
        try {
            expression.rollTotals(rng, batch);
        } catch (const dice::Error&) { // The totals before the roll that failed are still due.
            for (rng = before;;) {
                printTotal(expression.rollTotal(rng));
            }
        }
        char* end = lines.data();
        for (const std::int64_t total : batch) {
            end = writeLine(end, total);
        }
        app::print({lines.data(), end});
    }
}

/// Prints the bag as if it were a roll, such as `d4+d6+d6`.
void printBagAsJson(const dice::Bag& bag) {
    dice::Result result{.total = bag.total()};
    std::string expression;
    for (const dice::Die& die : bag) {
        result.dice.push_back(
            {.die = "d" + std::to_string(die.getNumFaces()), .face = die.getFaceValue(), .value = die.getFaceValue()});
        expression += (expression.empty() ? "" : "+") + result.dice.back().die;
    }
    printJson(expression, result);
}

} // namespace

void printRolls(const dice::Expression& expression, const Arguments& arguments) {
    const std::string name = expression.toString();
    dice::Rng& rng = dice::defaultRng();
    if (arguments.format == Format::Total) {
        printTotals(expression, arguments.times, rng);
        return;
    }
    for (std::uint64_t left = arguments.times; left > 0; --left) {
        if (const dice::Result result = expression.roll(rng); arguments.format == Format::Json) {
            printJson(name, result);
        } else {
            app::print(name + ": " + (app::usesColour() ? paintDice(result.working) : result.working) + " = " +
                       app::paint(std::to_string(result.total), app::Colour::Bold) + "\n");
        }
    }
}

void printBags(const Arguments& arguments) {
    for (std::uint64_t left = arguments.times; left > 0; --left) {
        dice::Bag bag = arguments.bagSizes.empty() ? dice::Bag::random(arguments.bagDice)
                                                   : dice::Bag::random(arguments.bagDice, arguments.bagSizes);
        bag.roll();
        switch (arguments.format) {
        case Format::Dice:
            app::print(bag.toString() + "\n");
            break;
        case Format::Total:
            printTotal(bag.total());
            break;
        case Format::Json:
            printBagAsJson(bag);
        }
    }
}

} // namespace dicebag
