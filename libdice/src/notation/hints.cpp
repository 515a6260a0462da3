// Hints for text that is a valid roll here but means something else in other dice rollers.
#include "notation/parser.hpp"

#include "notation/printer.hpp"

#include <algorithm>

namespace dice::detail::notation {
namespace {

bool canShow(const Tree& tree, const Dice& dice, std::int64_t face) {
    if (const auto* numbered = std::get_if<NumberedFaces>(&dice.faces)) {
        const auto* size = tree.as<Number>(numbered->size);
        return size != nullptr && face >= 1 && face <= size->value;
    }
    return std::ranges::any_of(std::get<CustomFaces>(dice.faces).runs,
                               [&](const FaceRun& run) { return face >= run.low && face <= run.high; });
}

} // namespace

void hintAtComparison(const Tree& tree, NodeId left, Operator relation, NodeId right, std::vector<std::string>& hints) {
    const Dice* dice = tree.diceOf(left);
    const auto* target = tree.as<Number>(right);
    if (dice == nullptr || target == nullptr || !tree[left].label.empty()) {
        return;
    }
    const Pool& pool = *tree.as<Pool>(left);
    const auto* count = tree.as<Number>(dice->count);
    if (pool.modifiers.empty() && !pool.successes && count != nullptr && count->value > 1 &&
        canShow(tree, *dice, target->value)) {
        const std::string rolled = print(tree, left);
        const std::string test = std::string(symbolOf(relation)) + std::to_string(target->value);
        hints.push_back(rolled + test + " tests the total; to count the dice that pass, write " + rolled + "cs" + test);
    }
}

void hintAtTimes(const Tree& tree, NodeId left, NodeId right, std::vector<std::string>& hints) {
    const auto* times = tree.as<Number>(left);
    const Dice* dice = tree.diceOf(right);
    if (times != nullptr && times->value > 1 && dice != nullptr && tree.as<Number>(dice->count) != nullptr) {
        const std::string count = std::to_string(times->value);
        const std::string rolled = print(tree, right);
        hints.push_back(count + "x" + rolled + " multiplies one roll by " + count + "; for " + count +
                        " rolls, use dicebag -n " + count + " or repeat(" + count + ", " + rolled + ")");
    }
}

} // namespace dice::detail::notation
