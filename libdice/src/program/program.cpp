// Implements <dice/program.hpp>: compiles a program, runs it, and gives each error its place in the text.
#include <dice/program.hpp>

#include "notation/tree.hpp"
#include "pool/face_fold.hpp"
#include "program/compiler.hpp"
#include "program/limits.hpp"
#include "program/machine.hpp"
#include "support/utf8.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dice::detail::program {
namespace {

/// A place in a text, whose lines may end in LF, CRLF or CR.
struct TextPlace {
    TextPlace(std::string_view text, std::size_t offset) {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        offset = std::min(offset, text.size());
        // The end of the text is shown after its last visible character.
        offset = offset == text.size() ? text.find_last_not_of(" \t\r\n") + 1 : offset;
        std::size_t start =
            text.starts_with(byteOrderMark) && offset >= byteOrderMark.size() ? byteOrderMark.size() : 0;
        for (std::size_t at = 0; at < offset; ++at) {
            if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'))) {
                ++line;
                start = at + 1;
            }
        }
        lineText = text.substr(start, text.find_first_of("\r\n", offset) - start);
        offsetInLine = offset - start;
        column = support::countCharacters(lineText.substr(0, offsetInLine)) + 1;
    }

    [[nodiscard]] std::string show(std::string_view file, const std::string& reason) const {
        const std::string place = (file.empty() ? "" : support::printable(file) + ":") + std::to_string(line) + ":" +
                                  std::to_string(column) + ": ";
        return notation::withCaret(place + reason, lineText, offsetInLine);
    }

    std::size_t line = 1;
    std::size_t column = 1;
    std::string_view lineText;
    std::size_t offsetInLine = 0;
};

/// The budget words its refusals for a roll, so those two are put in a program's terms.
std::string reasonFor(const LimitError& error, const ProgramOptions& options) {
    const auto causeOr = [&](const std::string& mend) {
        return dynamic_cast<const pool::TooLarge*>(&error) != nullptr ? std::string(": ") + error.what() : "; " + mend;
    };
    if (error.getLimit() == "maxWork") {
        return "the program needs more work than maxWork (" + std::to_string(options.maxWork) + " steps)" +
               causeOr("use fewer or smaller dice, shorter loops or a lower depth");
    }
    if (error.getLimit() == "maxMemory") {
        return "the program needs more memory than maxMemory (" + pmf::inUnits(options.maxMemory) + ")" +
               causeOr("use fewer or smaller dice, shorter sequences or fewer outputs");
    }
    return error.what();
}

} // namespace

std::vector<ProgramOutput> runText(std::string_view text, const ProgramOptions& options, Shortcuts shortcuts) {
    if (text.size() > maxProgramSize) {
        throw LimitError("maxProgramSize", "the program is longer than maxProgramSize (" +
                                               std::to_string(maxProgramSize >> 20U) +
                                               " MiB); split it, or write what repeats as a loop");
    }
    std::optional<Compiler> compiler;
    Code code;
    std::optional<Machine> machine;
    const auto offset = [&] { return machine ? machine->offset() : compiler->offset(); };
    try {
        code = compiler.emplace(text, options.overrides).compile();
        return machine.emplace(code, options, shortcuts).run();
    } catch (const Mistake& mistake) {
        throw ProgramError(mistake.reason, options.file, text, mistake.offset ? *mistake.offset : offset());
    } catch (const arithmetic::FaultError&) {
        throw ProgramError("a result here does not fit in 64 bits (about 9.2e18); use smaller numbers", options.file,
                           text, offset());
    } catch (const LimitError& error) {
        throw LimitError(error.getLimit(), TextPlace(text, offset()).show(options.file, reasonFor(error, options)));
    }
}

} // namespace dice::detail::program

namespace dice {

ProgramError::ProgramError(std::string reason, std::string_view file, std::string_view text, std::size_t offset)
    : Error(detail::program::TextPlace(text, offset).show(file, reason)), reason_(std::move(reason)),
      line_(detail::program::TextPlace(text, offset).line), column_(detail::program::TextPlace(text, offset).column) {}

std::optional<Distribution> ProgramOutput::getOdds() const {
    if (distribution || values.empty()) {
        return distribution;
    }
    using Limits = std::numeric_limits<double>;
    if (values.size() != probabilities.size() ||
        !std::ranges::all_of(probabilities, [](double chance) { return std::isfinite(chance) && chance >= 0; })) {
        throw Error("an approximate output needs a probability of 0 or more for each of its values");
    }
    int leastExponent = 0;
    // A chance that was too small for a double gets the least weight there is, since its value can still occur.
    std::frexp(std::max(std::ranges::min(probabilities), Limits::denorm_min()), &leastExponent);
    std::vector<Outcome> outcomes;
    outcomes.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        int exponent = 0;
        const double mantissa = std::frexp(std::max(probabilities[i], Limits::denorm_min()), &exponent);
        const mpz_class digits(std::ldexp(mantissa, Limits::digits));
        outcomes.push_back({values[i], digits << static_cast<unsigned>(exponent - leastExponent)});
    }
    return Distribution(outcomes);
}

std::vector<ProgramOutput> runProgram(std::string_view text, const ProgramOptions& options) {
    return detail::program::runText(text, options, detail::program::Shortcuts::On);
}

} // namespace dice
