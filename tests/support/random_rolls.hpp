// Seeded random roll texts that use every form of the notation, with dice small enough to enumerate.
#pragma once

#include <dice/die.hpp>

#include <initializer_list>
#include <string>
#include <vector>

namespace test {

/// Every text parses. Some cannot be rolled, because they divide by zero or never stop.
/// Each piece is made in a statement of its own, so that a seed gives the same texts under every compiler.
class RandomRolls {
public:
    explicit RandomRolls(std::uint64_t seed) : rng_(seed) {}

    /// `depth` is how deeply forms may nest: 0 gives a number or one pool.
    std::string next(int depth = 2) { return value(depth); }

private:
    struct Name {
        std::string word;
        bool isPool;
    };

    int between(int low, int high) { return low + dice::Die(high - low + 1).roll(rng_) - 1; }
    std::string number(int low, int high) { return std::to_string(between(low, high)); }
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
    }

    /// A braced list is evaluated in order.
    static std::string join(std::initializer_list<std::string> pieces) {
        std::string text;
        for (const std::string& piece : pieces) {
            text += piece;
        }
        return text;
    }

    std::string operand(int low, int high) {
        return between(0, 9) == 0 ? pick({"(d2)", "(1+1)", "(d3-1)"}) : number(low, high);
    }

    std::string condition() { return join({pick({"", "", "=", "<", "<=", ">", ">="}), operand(1, 4)}); }

    std::string picking() {
        if (between(0, 4) == 0) {
            return join({pick({"reroll(", "explode("}), pick({"1", "1, 4", ">3"}), ", again)"});
        }
        const auto item = [&] {
            return between(0, 1) == 0 ? condition() : join({pick({"highest ", "lowest "}), number(1, 2)});
        };
        return join(
            {pick({"keep(", "drop(", "reroll(", "explode("}), item(), between(0, 2) == 0 ? ", " + item() : "", ")"});
    }

    std::string limitedRedraw() {
        return join({pick({"reroll(", "explode("}), condition(), ", most ", number(0, 3), pick({")", ", again)"})});
    }

    std::string modifier(bool realDice, bool rolls) {
        switch (between(0, rolls ? 8 : 3)) {
        case 0:
        case 1:
        case 2:
            return join({pick({"kh", "kl", "ph", "pl", "k"}), operand(0, 3)});
        case 3:
            return join({pick({"min", "max"}), operand(1, 4)});
        case 7:
        case 8:
            return picking();
        case 4:
            return join(
                {pick({"!", "!!", "!p"}), realDice && between(0, 1) == 0 ? "" : pick({"4", ">=4", "1", ">(2+d2)"})});
        default:
            return join(
                {pick({"r", "ro", "ro"}), realDice && between(0, 3) == 0 ? "" : pick({"1", "2", "<2", ">3", "(d2)"})});
        }
    }

    std::string modifiers(bool realDice, bool rolls = true) {
        std::string text;
        for (int left = between(-1, 2); left > 0; --left) {
            const std::string next = modifier(realDice, rolls);
            const bool runsTogether =
                (text.ends_with('!') && next.starts_with('!')) || (text.ends_with('r') && next.starts_with("re"));
            text += runsTogether ? "" : next;
        }
        return text;
    }

    std::string diceTerm() {
        const std::string last = between(0, 11) == 0 ? onlyForDice() : "";
        return join({last.empty() && between(0, 2) == 0 ? "" : operand(0, 3), "d",
                     pick({"2", "3", "4", "4", "6", "F", "{1,1,3}", "{-1..2}", "{0:2,2..3}", "(d2+1)"}),
                     between(0, 9) == 0 ? limitedRedraw() : "", modifiers(true), last});
    }

    std::string onlyForDice() {
        return pick({"crit", "crit>=3fumble", "fumble<(d2)", "sort", "sort(down)", "explode(highest 1, again)",
                     "explode(lowest 1, again)"});
    }

    std::string pool(int depth) {
        if (!names_.empty() && between(0, 1) == 0 && names_.back().isPool) {
            return join({"{" + names_.back().word + "}", modifiers(false, false)});
        }
        switch (depth <= 0 ? 0 : between(0, 6)) {
        case 1:
            return join({"{", diceTerm(), "+", diceTerm(), "}", modifiers(true)});
        case 2:
            return join({"{", value(depth - 1), ", ", value(depth - 1), "}", modifiers(false)});
        case 3:
            return join({"repeat(", operand(0, 3), ", ", value(depth - 1), ")", modifiers(false)});
        case 4:
            return join({"(", value(depth - 1), ")", modifier(false, true)});
        default:
            return diceTerm();
        }
    }

    std::string let(int depth) {
        const Name name{"n" + std::to_string(names_.size()), between(0, 2) > 0};
        const std::string bound = name.isPool ? pool(depth - 1) : value(depth - 1);
        names_.push_back(name);
        const std::string body = join({value(depth - 1), pick({" + ", " * ", " > "}), value(depth - 1)});
        names_.pop_back();
        return "(let " + name.word + " = " + bound + " in " + body + ")";
    }

    std::string leaf(int depth) {
        if (!names_.empty() && between(0, 2) == 0) {
            return names_[static_cast<std::size_t>(between(1, static_cast<int>(names_.size())) - 1)].word;
        }
        switch (between(0, 7)) {
        case 0:
            return number(-2, 5);
        case 1:
            if (between(0, 4) == 0) {
                return join({pool(depth), pick({"cs=even", "cs=odd"})});
            }
            return join({pool(depth), "cs", condition(), between(0, 2) == 0 ? "f" + condition() : ""});
        case 2:
            return join({"matches(", pool(depth), pick({")", ", 2)"})});
        default:
            return pool(depth);
        }
    }

    std::string value(int depth) {
        const auto below = [&] { return value(depth - 1); };
        switch (depth <= 0 ? 0 : between(0, 11)) {
        case 1:
        case 2:
            return join({below(), pick({" + ", " - ", " * "}), below()});
        case 3:
            return join(
                {"(", below(), pick({" / ", " % ", " == ", " != ", " < ", " >= ", " and ", " or "}), below(), ")"});
        case 4:
            return join({pick({"min(", "max(", "min(", "max(", "pow("}), below(), ", ", below(), ")"});
        case 5:
            return join({pick({"abs(", "-(", "(not "}), below(), ")"});
        case 6:
            return join({pick({"ceil((", "floor((", "round(("}), below(), ")/", pick({"2", "-3", "d3"}), ")"});
        case 7:
            return join({"(if ", below(), " > 2 then ", below(), " else ", below(), ")"});
        case 8:
        case 9:
            return let(depth);
        default:
            return leaf(depth);
        }
    }

    dice::Rng rng_;
    std::vector<Name> names_;
};

} // namespace test
