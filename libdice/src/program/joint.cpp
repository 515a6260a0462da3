#include "program/joint.hpp"

#include "program/limits.hpp"
#include "program/operators.hpp"
#include "program/tally.hpp"

#include <algorithm>
#include <array>

namespace dice::detail::program {
namespace {

using Parts = std::vector<std::int64_t>;

bool givesNothing(Runtime& runtime, const Value& value) {
    return value.pool() != nullptr && !runtime.summed(value).odds;
}

[[noreturn]] void refuseMixture(std::string_view what, std::size_t one, std::size_t other) {
    throw Mistake{std::string(what) + " must have the same parts, but here " + describeParts(one) + " and " +
                  describeParts(other) + " meet; write each as a tuple, such as `(1, 0)`"};
}

/// A tuple or a joint die with each of its tuples changed in place by `change`.
template <class Change>
Value changed(Runtime& runtime, const Value& joint, const Change& change) {
    Parts parts;
    const auto changedCopy = [&](Numbers tuple) -> Numbers {
        runtime.budget.spend(5 * real(tuple.size()));
        parts.assign(tuple.begin(), tuple.end());
        change(parts);
        return parts;
    };
    if (joint.pool() == nullptr) {
        return tupleOf(runtime, changedCopy(joint.numbers()));
    }
    const auto changedCode = [&](std::int64_t code) {
        return runtime.tuples.codeOf(changedCopy(runtime.tuples.tupleOf(code, joint.parts())));
    };
    return jointDie(runtime, runtime.math.mapped(codesOf(runtime, joint), changedCode), joint.parts());
}

Value scaled(Runtime& runtime, const Value& joint, Binary binary, std::int64_t number) {
    return changed(runtime, joint, [&](Parts& parts) {
        for (std::int64_t& part : parts) {
            part = applyToNumbers(binary, part, number);
        }
    });
}

/// A joint die, and how many of it are in a sum.
struct Summand {
    Die codes;
    std::int64_t count = 1;
};

/// The sum of joint dice, by Kronecker substitution: each tuple is written as one number, in a mixed radix that is wide
/// enough for no part to carry, so that the fast sums of plain dice do the work.
Value sumOfJoint(Runtime& runtime, std::span<const Summand> summands, std::size_t size) {
    const auto tupleFor = [&](std::int64_t code) { return runtime.tuples.tupleOf(code, size); };
    std::vector<Parts> lowest(summands.size(), Parts(size));
    Parts start(size);
    Parts radix(size, 1);
    double range = 1;
    for (std::size_t part = 0; part < size; ++part) {
        for (std::size_t i = 0; i < summands.size(); ++i) {
            const auto& [codes, count] = summands[i];
            const auto partOf = [&](std::int64_t code) { return tupleFor(code)[part]; };
            runtime.budget.spend(40 * real(codes.odds->size()));
            const auto [low, high] = std::ranges::minmax(codes.odds->values, {}, partOf);
            lowest[i][part] = partOf(low);
            const std::int64_t spread = checked(Operator::Subtract, partOf(high), partOf(low));
            start[part] = checked(Operator::Add, start[part], checked(Operator::Multiply, partOf(low), count));
            radix[part] = checked(Operator::Add, radix[part], checked(Operator::Multiply, spread, count));
        }
        range *= real(radix[part]);
    }
    if (range > maxJointRange) {
        throw LimitError("maxJointRange", "the ranges of the parts of this sum multiply to more than maxJointRange "
                                          "(1e18); use fewer parts or smaller numbers");
    }
    Die sum = runtime.math.constant(0);
    for (std::size_t i = 0; i < summands.size(); ++i) {
        const Die packed = runtime.math.mapped(summands[i].codes, [&](std::int64_t code) {
            const Numbers tuple = tupleFor(code);
            std::int64_t number = 0;
            for (std::size_t part = 0; part < size; ++part) {
                number = number * radix[part] + (tuple[part] - lowest[i][part]);
            }
            return number;
        });
        sum = runtime.math.combined(Operator::Add, sum, runtime.math.repeated(packed, summands[i].count));
    }
    Parts tuple(size);
    const auto unpacked = [&](std::int64_t number) {
        runtime.budget.spend(10 * real(size));
        for (std::size_t part = size; part-- > 0; number /= radix[part]) {
            tuple[part] = checked(Operator::Add, start[part], number % radix[part]);
        }
        return runtime.tuples.codeOf(tuple);
    };
    return jointDie(runtime, runtime.math.mapped(sum, unpacked), size);
}

Value addJoint(Runtime& runtime, Binary binary, const Value& left, const Value& right) {
    if (left.parts() != right.parts()) {
        refuseMixture("both sides of `+` or `-`", left.parts(), right.parts());
    }
    if (left.pool() != nullptr && right.pool() != nullptr) {
        const Value added = binary == Binary::Add ? right : scaled(runtime, right, Binary::Multiply, -1);
        return sumOfJoint(runtime, std::array{Summand{codesOf(runtime, left)}, Summand{codesOf(runtime, added)}},
                          left.parts());
    }
    const bool isLeftFixed = left.pool() == nullptr;
    const Numbers fixed = (isLeftFixed ? left : right).numbers();
    return changed(runtime, isLeftFixed ? right : left, [&](Parts& parts) {
        for (std::size_t i = 0; i < parts.size(); ++i) {
            parts[i] =
                isLeftFixed ? applyToNumbers(binary, fixed[i], parts[i]) : applyToNumbers(binary, parts[i], fixed[i]);
        }
    });
}

Value rollJoint(Runtime& runtime, const Value& count, const Value& joint) {
    const auto sumOf = [&](std::int64_t dice) {
        const Value die = dice > 0 ? joint : scaled(runtime, joint, Binary::Multiply, dice < 0 ? -1 : 0);
        const std::int64_t size = std::max<std::int64_t>(checked(arithmetic::UnaryOperator::Abs, dice), 1);
        return sumOfJoint(runtime, std::array{Summand{codesOf(runtime, die), size}}, joint.parts());
    };
    const Die counts = runtime.summed(count);
    if (!counts.odds) {
        return runtime.emptyDie();
    }
    Tally tally(runtime, counts.odds->total, counts.isRounded);
    for (std::size_t i = 0; i < counts.odds->size(); ++i) {
        tally.add(codesOf(runtime, sumOf(counts.odds->values[i])), counts.odds->weights[i], Natural(1));
    }
    return jointDie(runtime, tally.finish(), joint.parts());
}

std::size_t indexOfPart(std::int64_t position, const Value& joint) {
    if (position < 1 || position > static_cast<std::int64_t>(joint.parts())) {
        throw Mistake{"this joint die has no part " + std::to_string(position) + "; its parts are 1 to " +
                      std::to_string(joint.parts())};
    }
    return static_cast<std::size_t>(position - 1);
}

Value sumOfParts(Runtime& runtime, Numbers positions, const Value& joint) {
    return runtime.die(runtime.math.mapped(codesOf(runtime, joint), [&](std::int64_t code) {
        runtime.budget.spend(10 + 3 * real(positions.size()));
        const Numbers tuple = runtime.tuples.tupleOf(code, joint.parts());
        std::int64_t sum = 0;
        for (const std::int64_t position : positions) {
            sum = checked(Operator::Add, sum, tuple[indexOfPart(position, joint)]);
        }
        return sum;
    }));
}

} // namespace

Value tupleOf(Runtime& runtime, Numbers numbers) {
    runtime.budget.spend(30 + real(numbers.size()));
    return Value::newSequence(runtime.budget, numbers).withParts(numbers.size());
}

Value jointDie(Runtime& runtime, Die codes, std::size_t parts) {
    return codes.odds ? runtime.die(std::move(codes)).withParts(parts) : runtime.emptyDie();
}

Die codesOf(Runtime& runtime, const Value& joint) {
    return joint.pool() != nullptr ? joint.pool()->die : runtime.math.constant(runtime.tuples.codeOf(joint.numbers()));
}

Die facesOf(Runtime& runtime, const Value& value) {
    return value.parts() > 0 ? codesOf(runtime, value) : runtime.summed(value);
}

std::string describeParts(std::size_t parts) {
    return parts == 0 ? "one number" : std::to_string(parts) + " parts";
}

Value joined(Runtime& runtime, std::span<const Value> values) {
    Sequence tuple(runtime.budget);
    const auto append = [&](Numbers numbers) {
        runtime.budget.spend(10 + real(numbers.size()));
        std::ranges::copy(numbers, tuple.extend(real(numbers.size())).begin());
    };
    if (std::ranges::none_of(values, &Value::pool)) {
        for (const Value& value : values) {
            append(value.parts() > 0 ? value.numbers() : Numbers(std::array{totalOf(runtime.budget, value)}));
        }
        return tupleOf(runtime, tuple.numbers());
    }
    Die codes = facesOf(runtime, values.front());
    std::size_t parts = values.front().parts();
    for (const Value& value : values.subspan(1)) {
        const Die faces = facesOf(runtime, value);
        if (!codes.odds || !faces.odds) {
            return runtime.emptyDie();
        }
        runtime.budget.require(0, 50 * real(codes.odds->size()) * real(faces.odds->size()));
        codes = runtime.math.mappedPairs(codes, faces, [&](std::int64_t first, std::int64_t second) {
            tuple.clear();
            append(parts > 0 ? runtime.tuples.tupleOf(first, parts) : Numbers(&first, 1));
            append(value.parts() > 0 ? runtime.tuples.tupleOf(second, value.parts()) : Numbers(&second, 1));
            return runtime.tuples.codeOf(tuple.numbers());
        });
        parts = tuple.numbers().size();
    }
    return jointDie(runtime, codes, parts);
}

Value jointWithFaces(Runtime& runtime, std::span<const Literal::Part> parts, std::span<const Value> operands) {
    const std::size_t size = std::ranges::find_if(operands, &Value::parts)->parts();
    Sequence faces(runtime.budget);
    auto operand = operands.begin();
    for (const Literal::Part& part : parts) {
        const Value& face = *operand++;
        if (part.isRange || face.pool() != nullptr || (part.isRepeated && !operand->isNumber())) {
            throw Mistake{"list the faces of a joint die one by one, as in `d{(0, 0):2, (1, 0), (1, 1)}`"};
        }
        if (face.parts() != size) {
            refuseMixture("the faces of a joint die", size, face.parts());
        }
        const std::int64_t repeats = part.isRepeated ? std::max<std::int64_t>((operand++)->number(), 0) : 1;
        std::ranges::fill(faces.extend(real(repeats)), runtime.tuples.codeOf(face.numbers()));
    }
    return jointDie(runtime, runtime.math.withFaces(faces.numbers()), size);
}

Value applyWithJoint(Runtime& runtime, Binary binary, const Value& left, const Value& right) {
    if (givesNothing(runtime, left) || givesNothing(runtime, right)) {
        return runtime.emptyDie();
    }
    if (binary == Binary::Add || binary == Binary::Subtract) {
        return addJoint(runtime, binary, left, right);
    }
    if (binary == Binary::Roll && left.parts() == 0) {
        return rollJoint(runtime, left, right);
    }
    if ((binary == Binary::Multiply || binary == Binary::Divide) && right.isNumber()) {
        return scaled(runtime, left, binary, right.number());
    }
    if (binary == Binary::Multiply && left.isNumber()) {
        return scaled(runtime, right, binary, left.number());
    }
    if (binary == Binary::At && left.pool() == nullptr && right.pool() != nullptr && right.parts() > 0) {
        return sumOfParts(runtime, left.numbers(), right);
    }
    if (left.pool() == nullptr && right.pool() == nullptr && (binary == Binary::At || binary >= Binary::Equal)) {
        return applyWithoutDice(runtime, binary, left, right);
    }
    throw Mistake{"this operator does not work on several parts at once; take one, as in `1@X`, or pass them to a "
                  "function with a parameter such as `X:s`"};
}

Value wherePartIs(Runtime& runtime, std::span<Value> arguments) {
    const Value& joint = arguments[0];
    if (givesNothing(runtime, joint)) {
        return runtime.emptyDie();
    }
    if (joint.parts() == 0) {
        throw Mistake{"only a joint die has parts; make one with a function whose result is a tuple, such as `(A, B)`"};
    }
    const std::size_t part = indexOfPart(arguments[1].number(), joint);
    const Numbers wanted = arguments[2].numbers();
    const Die codes = codesOf(runtime, joint);
    PmfPtr odds = pmf::conditioned(runtime.budget, *codes.odds, [&](std::int64_t code) {
        runtime.budget.spend(10 + real(wanted.size()));
        return std::ranges::find(wanted, runtime.tuples.tupleOf(code, joint.parts())[part]) != wanted.end();
    });
    return jointDie(runtime, runtime.math.toDie(std::move(odds), codes.isRounded), joint.parts());
}

void refuseJointDie(const Value& value) {
    if (value.parts() > 0 && value.pool() != nullptr) {
        throw Mistake{"a joint die does not fit here; take one of its parts, as in `1@X`, or pass it to a function of "
                      "your own with a parameter such as `X:s`"};
    }
}

std::vector<Type> typesForJoint(std::span<const Value> arguments, std::span<const Type> types, const BuiltIn* builtIn) {
    std::vector<Type> fitted(types.begin(), types.end());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].parts() == 0) {
            continue;
        }
        if (types[i] == Type::Number) {
            throw Mistake{"a parameter `:n` takes one number, not " + std::to_string(arguments[i].parts()) +
                          " parts; take one, as in `1@X`, or mark the parameter `:s`"};
        }
        if (builtIn != nullptr) {
            if (!builtIn->takesJoint || types[i] != Type::Any) {
                refuseJointDie(arguments[i]);
            }
        } else {
            fitted[i] = types[i] == Type::Sequence && arguments[i].pool() != nullptr ? Type::Number : Type::Any;
        }
    }
    return fitted;
}

void CaseResults::encodeOther(Runtime& runtime, Value& result) {
    if (givesNothing(runtime, result)) {
        return;
    }
    if (parts_ && *parts_ != result.parts()) {
        refuseMixture("the results of a function", *parts_, result.parts());
    }
    parts_ = result.parts();
    if (result.parts() > 0) {
        result =
            result.pool() != nullptr ? std::move(result).withParts(0) : Value(runtime.tuples.codeOf(result.numbers()));
    }
}

Value CaseResults::decoded(Value die) const {
    const std::size_t parts = parts_.value_or(0);
    return parts > 0 ? std::move(die).withParts(parts) : die;
}

} // namespace dice::detail::program
