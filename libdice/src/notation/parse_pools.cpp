#include "notation/parser.hpp"

#include <algorithm>

namespace dice::detail::notation {
namespace {

/// Adds the run's weight to `total`. False if that passes 64 bits.
bool addWeight(std::int64_t& total, const FaceRun& run) {
    std::int64_t weight = 0;
    using arithmetic::Overflow;
    return !Overflow::subtract(run.high, run.low, weight) && !Overflow::add(weight, 1, weight) &&
           !Overflow::multiply(weight, run.weight, weight) && !Overflow::add(total, weight, total);
}

} // namespace

NodeId Parser::dice(std::size_t start, NodeId count) {
    in_.take("d");
    const std::size_t sizeStart = in_.skipSpaces();
    Dice source{count, {}};
    if (in_.take("f")) {
        source.faces = CustomFaces{{{-1, 1, 1}}, true};
    } else if (in_.take("%")) {
        source.faces = NumberedFaces{add(sizeStart, Number{100}), true};
    } else if (in_.take("{")) {
        source.faces = customFaces();
    } else {
        source.faces = NumberedFaces{operand(false).value()};
    }
    return withModifiers(start, {std::move(source), {}, {}}, Members::Dice);
}

CustomFaces Parser::customFaces() {
    const std::size_t opening = in_.position() - 1;
    CustomFaces faces;
    std::int64_t total = 0;
    do {
        const std::size_t start = in_.skipSpaces();
        if (const FaceRun run = faceRun(); run.weight > 0) {
            if (!addWeight(total, run)) {
                in_.failAt(start, "the faces and their weights add up to more than 64 bits hold; use smaller ones");
            }
            faces.runs.push_back(run);
        }
    } while (in_.takeSymbol(","));
    if (!in_.take("}")) {
        in_.fail("faces are numbers with commas between them and } at the end, as in d{1,1,2} or d{-1..3}");
    }
    if (faces.runs.empty()) {
        in_.failAt(opening, "every weight is 0, so no face can come up; give one a weight of 1 or more");
    }
    return faces;
}

FaceRun Parser::faceRun() {
    const std::size_t start = in_.position();
    const auto face = [&] {
        in_.takeSymbol("+");
        const std::optional<std::int64_t> number = in_.takeSigned();
        if (!number) {
            in_.fail("a whole number is needed here, as in d{1,1,2}, d{-1..3} or d{0:7,1:3}");
        }
        return *number;
    };
    FaceRun run{face(), 0, 1};
    run.high = in_.takeSymbol("..") ? face() : run.low;
    if (run.high < run.low) {
        in_.failAt(start, "this run of faces is backwards; write " + std::to_string(run.high) + ".." +
                              std::to_string(run.low));
    }
    if (in_.takeSymbol(":")) {
        const std::size_t weightStart = in_.skipSpaces();
        run.weight = face();
        if (run.weight < 0) {
            in_.failAt(weightStart,
                       "a weight cannot be negative; it says how many faces show the number, as in d{0:7,1:3}");
        }
    }
    return run;
}

NodeId Parser::group(std::size_t start) {
    std::vector<NodeId> members;
    do {
        members.push_back(inner());
    } while (in_.takeSymbol(","));
    expect("}", "a { is still open; close it with }");
    if (members.size() > 1) {
        return withModifiers(start, {Totals{std::move(members)}, {}, {}}, Members::Totals);
    }
    const NodeId only = members.front();
    if (const auto* named = tree_.as<Name>(only); named != nullptr && tree_[only].label.empty()) {
        const Slot slot = named->slot;
        if (!slotIsPool_[slot]) {
            in_.failAt(start, "`" + tree_.slotNames[slot] +
                                  "` names a number, not a pool; name the dice alone, as in: let p = 3d6 in {p}kh1+2");
        }
        tree_.nodes.pop_back();
        inBrackets_.pop_back();
        return withModifiers(start, {NamedPool{slot}, {}, {}}, Members::Named);
    }
    std::vector<NodeId> terms = diceTerms(only);
    if (terms.empty()) {
        in_.failAt(start, "without commas, braces hold only dice joined by +, as in {2d6+d8}kh1; for a pool of totals, "
                          "use commas, as in {2d6+3, d8}kh1");
    }
    if (terms.size() > 1) { // remove the Chain that joined them
        tree_.nodes.pop_back();
        inBrackets_.pop_back();
    }
    Members kind = Members::Dice;
    for (const NodeId term : terms) {
        makePool(term);
        kind = tree_.diceOf(term) != nullptr ? kind : Members::Named;
    }
    return withModifiers(start, {Merge{std::move(terms)}, {}, {}}, kind);
}

std::vector<NodeId> Parser::diceTerms(NodeId node) const {
    std::vector<NodeId> terms{node};
    if (const auto* chain = tree_.as<Chain>(node); chain != nullptr && !inBrackets_[node]) {
        terms = {chain->first};
        for (const Chain::Step& step : chain->steps) {
            if (step.op != Operator::Add) {
                return {};
            }
            terms.push_back(step.operand);
        }
    }
    const auto isDice = [&](NodeId term) {
        if (const auto* name = tree_.as<Name>(term)) {
            return static_cast<bool>(slotIsPool_[name->slot]);
        }
        const auto* pool = tree_.as<Pool>(term);
        return pool != nullptr && !pool->successes &&
               (std::holds_alternative<Dice>(pool->source) || std::holds_alternative<NamedPool>(pool->source));
    };
    const auto joins = [&](NodeId term) { return !inBrackets_[term] && isDice(term); };
    return std::ranges::all_of(terms, joins) ? terms : std::vector<NodeId>{};
}

NodeId Parser::afterBracket(std::size_t start, NodeId node) {
    const std::size_t end = in_.position();
    in_.skipSpaces();
    if (startsCountedDice(in_.rest())) {
        return dice(start, node);
    }
    if (in_.rest().starts_with("dh") || in_.rest().starts_with("dl")) {
        in_.fail("brackets make one total, which leaves nothing to drop; put the modifier on the dice, as in 4d6dl1, "
                 "or pool them, as in {2d6+d8}dl1");
    }
    in_.moveTo(end);
    return (in_.peek() != 'd' || in_.rest().starts_with("drop(")) && modifierAhead()
               ? withModifiers(start, {Totals{{node}}, {}, {}}, Members::Totals)
               : node;
}

bool Parser::makePool(NodeId node) {
    if (const auto* named = tree_.as<Name>(node); named != nullptr && slotIsPool_[named->slot]) {
        tree_.nodes[node].form = Pool{NamedPool{named->slot, false}, {}, {}};
    }
    const auto* pool = tree_.as<Pool>(node);
    return pool != nullptr && !pool->successes;
}

} // namespace dice::detail::notation
