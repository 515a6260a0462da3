#include "program/compiler.hpp"

#include "program/limits.hpp"
#include "support/algorithms.hpp"
#include "support/spelling.hpp"
#include "support/strings.hpp"

#include <dice/error.hpp>

#include <utility>

namespace dice::detail::program {

Code Compiler::compile() {
    while (!in_.atEnd()) {
        statement();
    }
    emit(Opcode::Halt, in_.offset());
    linkNamedFunctions();
    for (const auto& [name, text] : overrides_) {
        if (!overridden_.contains(name)) {
            const std::string capitals = support::upper(name);
            const auto meant = support::closestWord(capitals, code_.variables);
            throw Error("cannot set " + support::excerpt(name) + ": the program never assigns it; " +
                        (meant && *meant != name
                             ? "did you mean " + *meant + "?"
                             : "give it a first value, such as `" + support::excerpt(capitals) + ": 1`"));
        }
    }
    return std::move(code_);
}

void Compiler::statement() {
    const std::size_t offset = in_.offset();
    if (in_.atVariable()) {
        assignment();
    } else if (in_.accept("if")) {
        conditional();
    } else if (in_.accept("loop")) {
        loop();
    } else if (function_ && in_.accept("result")) {
        result(offset);
    } else if (!function_ && in_.accept("output")) {
        output(offset);
    } else if (!function_ && in_.accept("function")) {
        definition(offset);
    } else if (!function_ && in_.accept("set")) {
        setting();
    } else {
        refuseStatement();
    }
}

void Compiler::block() {
    const std::size_t offset = in_.offset();
    expect('{', "the statements of a block stand between braces");
    enterNesting();
    const std::size_t mark = assigned_.size();
    while (!in_.accept('}')) {
        if (in_.atEnd()) {
            throw Mistake{"this block never ends; close it with `}`", offset};
        }
        statement();
    }
    forgetAssignedSince(mark);
    --nesting_;
}

void Compiler::assignment() {
    const std::size_t offset = in_.offset();
    const std::string name(in_.readVariable());
    if (!in_.accept(':')) {
        refuseAssignment(name, offset);
    }
    const std::size_t start = code_.instructions.size();
    expression();
    if (const auto found = overrides_.find(name); found != overrides_.end() && overridden_.insert(name).second) {
        code_.instructions.resize(start);
        overrideWith(name, found->second, offset);
    }
    const Slot slot = slotOf(name);
    emit(Opcode::Store, offset, slot);
    noteAssigned(slot);
}

void Compiler::overrideWith(const std::string& name, const std::string& text, std::size_t offset) {
    const std::size_t start = code_.instructions.size();
    const std::size_t firstString = code_.strings.size();
    const Scanner program = in_;
    try {
        in_ = Scanner(text);
        expression();
        if (!in_.atEnd()) {
            in_.expected("the end of the value", "give one value, such as `5` or `3d6`");
        }
    } catch (const Mistake& mistake) {
        throw Error("cannot set " + name + " to `" + support::excerpt(text) + "`: " + mistake.reason);
    }
    in_ = program;
    for (std::size_t i = firstString; i < code_.strings.size(); ++i) {
        std::ranges::fill(code_.strings[i].offsets, static_cast<std::uint32_t>(offset));
    }
    for (std::size_t i = start; i < code_.instructions.size(); ++i) {
        code_.instructions[i].offset = static_cast<std::uint32_t>(offset);
    }
}

void Compiler::conditional() {
    std::vector<std::size_t> exits;
    for (bool more = true; more;) {
        const std::size_t offset = in_.offset();
        expression();
        const std::size_t skip = emit(Opcode::JumpUnless, offset);
        block();
        const bool hasElse = in_.accept("else");
        if (hasElse) {
            exits.push_back(emit(Opcode::Jump, offset));
        }
        land(skip);
        more = hasElse && in_.accept("if");
        if (hasElse && !more) {
            block();
        }
    }
    for (const std::size_t exit : exits) {
        land(exit);
    }
}

void Compiler::loop() {
    constexpr std::string_view form = "write `loop N over {1..6} { ... }`";
    if (!in_.atVariable()) {
        in_.expected("a variable in capitals", form);
    }
    const Slot slot = slotOf(in_.readVariable());
    if (!in_.accept("over")) {
        in_.expected("`over`", form);
    }
    const std::size_t offset = in_.offset();
    expression();
    emit(Opcode::StartLoop, offset, slot);
    const std::size_t next = emit(Opcode::NextInLoop, offset);
    emit(Opcode::Store, offset, slot);
    const std::size_t mark = assigned_.size();
    noteAssigned(slot);
    block();
    forgetAssignedSince(mark);
    emit(Opcode::Jump, offset, next);
    land(next);
}

void Compiler::definition(std::size_t offset) {
    expect(':', "write `function: double X:n { result: 2 * X }`");
    function_.emplace();
    std::string signature;
    while (in_.peek() != '{') {
        signature += signature.empty() ? "" : " ";
        if (in_.atVariable()) {
            signature += '?';
            function_->parameters.push_back(slotOf(in_.readVariable()));
            function_->types.push_back(parameterType());
            noteAssigned(function_->parameters.back());
        } else if (const std::string_view word = in_.peekWord(); !word.empty()) {
            signature += word;
            in_.accept(word);
        } else {
            in_.expected("a word, a parameter or `{`", "a function's name has only small words and CAPITAL parameters");
        }
    }
    function_->signature = signatureOf(signature);
    emit(Opcode::Define, offset, code_.functions.size());
    const std::size_t skip = emit(Opcode::Jump, offset);
    function_->stub = emit(Opcode::Call, offset, function_->signature);
    emit(Opcode::Halt, offset);
    function_->entry = code_.instructions.size();
    block();
    emit(Opcode::ReturnEmpty, offset);
    land(skip);
    function_->end = code_.instructions.size();
    forgetAssignedSince(0);
    support::sortUnique(function_->freeVariables);
    support::sortUnique(function_->callees);
    code_.functions.push_back(*std::exchange(function_, std::nullopt));
}

Type Compiler::parameterType() {
    if (!in_.accept(':') || in_.accept('?')) {
        return Type::Any;
    }
    for (const auto& [letter, type] : {std::pair{'n', Type::Number}, {'s', Type::Sequence}, {'d', Type::Dice}}) {
        if (in_.accept(letter)) {
            return type;
        }
    }
    in_.expected("a type", "write `n` for a number, `s` for a sequence or `d` for dice");
}

void Compiler::result(std::size_t offset) {
    expect(':', "write `result: VALUE`");
    expression();
    emit(Opcode::Return, offset);
    if (in_.peek() != '}') {
        in_.expected("`}` after the result", "a result is the last statement of its block");
    }
}

void Compiler::output(std::size_t offset) {
    const std::size_t start = in_.offset();
    expression();
    emit(Opcode::Output, offset, code_.outputs.size());
    OutputStatement statement{{}, in_.textSince(start)};
    if (in_.accept("named")) {
        if (in_.peek() != '"') {
            in_.expected("a name between double quotes", "write `output 3d6 named \"strength\"`");
        }
        statement.pattern = in_.readString();
        statement.name = piecesOf(statement.pattern);
    }
    if (in_.peekWord() == "as" && in_.accept("as")) {
        labels(statement);
    }
    code_.outputs.push_back(std::move(statement));
}

void Compiler::setting() {
    constexpr std::string_view form = "write `set \"explode depth\" to 4`";
    const std::size_t nameOffset = in_.offset();
    if (in_.peek() != '"') {
        in_.expected("the name of a setting between double quotes", form);
    }
    const std::string name = in_.readString();
    if (!in_.accept("to")) {
        in_.expected("`to`", form);
    }
    const std::size_t offset = in_.offset();
    if (name == "position order") {
        const std::string order = in_.peek() == '"' ? in_.readString() : "";
        if (order != "highest first" && order != "lowest first") {
            throw Mistake{R"("position order" can be "highest first" or "lowest first")", offset};
        }
        emit(Opcode::SetOrder, offset, order == "lowest first" ? 1 : 0);
    } else if (name == "explode depth" || name == "maximum function depth") {
        expression();
        emit(name == "explode depth" ? Opcode::SetExplosion : Opcode::SetDepth, offset);
    } else {
        throw Mistake{"no setting \"" + support::excerpt(name) +
                          R"("; there are "position order", "explode depth" and "maximum function depth")",
                      nameOffset};
    }
}

std::size_t Compiler::emit(Opcode opcode, std::size_t offset, std::size_t operand) {
    code_.instructions.push_back(
        {opcode, Binary::Add, static_cast<std::uint32_t>(offset), static_cast<std::int64_t>(operand)});
    return code_.instructions.size() - 1;
}

void Compiler::land(std::size_t jump) {
    code_.instructions[jump].operand = std::ssize(code_.instructions);
}

void Compiler::expect(char symbol, std::string_view mend) {
    if (!in_.accept(symbol)) {
        in_.expected(std::string{'`', symbol, '`'}, mend);
    }
}

void Compiler::enterNesting() {
    if (++nesting_ > maxProgramNesting) {
        throw LimitError("maxProgramNesting", "brackets and blocks nest deeper than maxProgramNesting (" +
                                                  std::to_string(maxProgramNesting) +
                                                  "); give inner parts a variable or a function of their own");
    }
}

Slot Compiler::slotOf(std::string_view name) {
    const auto [place, isNew] = slots_.emplace(name, slots_.size());
    if (isNew) {
        code_.variables.emplace_back(name);
        isAssigned_.push_back(false);
    }
    return place->second;
}

SignatureId Compiler::signatureOf(const std::string& signature) {
    const auto [place, isNew] = signatures_.emplace(signature, signatures_.size());
    if (isNew) {
        code_.signatures.push_back(signature);
    }
    return place->second;
}

void Compiler::noteAssigned(Slot slot) {
    if (function_ && !isAssigned_[slot]) {
        isAssigned_[slot] = true;
        assigned_.push_back(slot);
    }
}

void Compiler::forgetAssignedSince(std::size_t mark) {
    for (; assigned_.size() > mark; assigned_.pop_back()) {
        isAssigned_[assigned_.back()] = false;
    }
}

} // namespace dice::detail::program
