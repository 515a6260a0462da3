#include "dicebag/output.hpp"

#include "common/streams.hpp"
#include "support/json_writer.hpp"
#include "support/strings.hpp"

#include <dice/bag.hpp>

#include <array>
#include <charconv>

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

void printJson(const std::string& expression, const dice::Result& result) {
    // Filling the same objects again is several times as quick as making new ones for each roll and die.
    static support::Json roll;
    static support::Json object;
    support::JsonWriter json(app::out(), support::JsonWriter::Layout::OneLine);
    roll["expression"] = expression;
    roll["total"] = result.total;
    json.openObject(roll);
    json.openArrayAt("dice");
    for (const dice::RolledDie& die : result.dice) {
        object["die"] = die.die;
        object["value"] = die.value;
        object["kept"] = die.kept;
        object["face"] = die.face;
        object["rerolled"] = die.rerolled;
        object["exploded"] = die.exploded;
        object.erase("successes");
        object.erase("label");
        if (die.successes != 0) {
            object["successes"] = die.successes;
        }
        if (!die.label.empty()) {
            object["label"] = die.label;
        }
        json.add(object);
    }
    json.close();
    json.close();
}

void printTotal(std::int64_t total) {
    std::array<char, 24> line{};
    char* end = std::to_chars(line.data(), line.data() + line.size() - 1, total).ptr;
    *end = '\n';
    app::print({line.data(), end + 1});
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
    for (std::uint64_t left = arguments.times; left > 0; --left) {
        if (arguments.format == Format::Total) {
            printTotal(expression.rollTotal(rng));
        } else if (const dice::Result result = expression.roll(rng); arguments.format == Format::Json) {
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
