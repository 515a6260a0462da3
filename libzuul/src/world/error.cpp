#include <zuul/error.hpp>

#include <fmt/format.h>

namespace zuul {
namespace {

std::string listProblems(const std::string& source, const std::vector<Problem>& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        text += text.empty() ? "" : "\n";
        text += problem.line > 0 ? fmt::format("{}:{}: {}", source, problem.line, problem.message)
                                 : fmt::format("{}: {}", source, problem.message);
    }
    return text;
}

} // namespace

WorldError::WorldError(const std::string& source, const std::vector<Problem>& problems)
    : Error(listProblems(source, problems)), problems_(problems) {}

} // namespace zuul
