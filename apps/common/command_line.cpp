#include "common/command_line.hpp"

#include "common/program.hpp"
#include "common/streams.hpp"
#include "support/spelling.hpp"
#include "support/strings.hpp"

#include <CLI/CLI.hpp>

#include <cmath>

namespace app {
namespace {

/// CLI11 would take `-d6` for a flag, and split `[5,15]` as a list. So this byte is put before such a word, and is
/// taken off again before the value is stored.
constexpr char escapeByte = '\x01';

std::string unescaped(std::string text) {
    std::erase(text, escapeByte);
    return text;
}

void unescapeValues(CLI::App& command) {
    for (CLI::Option* option : command.get_options()) {
        option->transform(unescaped);
    }
    for (CLI::App* inner : command.get_subcommands({})) {
        unescapeValues(*inner);
    }
}

std::string usageMessage(const CLI::App& program, const CLI::ParseError& error) {
    const CLI::App& command = program.get_subcommands().empty() ? program : *program.get_subcommands().front();
    const std::string name = program.get_name() + (&command == &program ? "" : " " + command.get_name());
    std::string message = support::printable(unescaped(error.what()));
    if (const std::vector<std::string> extras = program.remaining(true); !extras.empty()) {
        std::vector<std::string> known;
        for (const CLI::Option* option : command.get_options()) {
            known.push_back(option->get_name());
        }
        for (const CLI::App* inner : command.get_subcommands({})) {
            known.push_back(inner->get_name());
        }
        const std::string word = unescaped(extras.front());
        message = "`" + support::excerpt(word) + "` is not something that `" + name + "` takes";
        if (word.starts_with('-') && &command != &program && command.get_option_no_throw(word) != nullptr) {
            return "`" + word + "` belongs to `" + name + "`; put it after `" + command.get_name() + "`";
        }
        if (const auto meant = support::closestWord(word, known); meant && word.size() > 2) {
            return message + "; did you mean `" + *meant + "`?";
        }
    }
    return message + "; see `" + name + " --help`";
}

void addCommonFlags(CLI::App& command, const std::string& programName, const std::string& examples) {
    command.set_version_flag("--version", programName + " " DICE_VERSION, "Print the version");
    if (command.get_parent() == nullptr) { // A subcommand inherits it.
        command.set_help_flag("-h,--help", "Print this help");
    }
    command.add_flag_callback("-v,--verbose", enableLog, "Log what is being done to stderr");
    command.footer("Examples:\n" + examples);
}

} // namespace

std::uint64_t readCount(std::string_view flag, std::string_view text, std::uint64_t least, std::uint64_t most) {
    const auto number = support::parseNumber<std::uint64_t>(text);
    if (!number || *number < least || *number > most) {
        throw Failure(std::string(flag) + " takes a whole number from " + std::to_string(least) + " to " +
                      std::to_string(most) + ", not `" + support::excerpt(text) + "`");
    }
    return *number;
}

double readReal(std::string_view flag, std::string_view text) {
    const auto number = support::parseNumber<double>(text);
    if (!number || !std::isfinite(*number)) {
        throw Failure(std::string(flag) + " takes a number such as 10.5, not `" + support::excerpt(text) + "`");
    }
    return *number;
}

Option Option::require() {
    return Option(option_->required());
}

Option Option::exclude(Option other) {
    return Option(option_->excludes(other.option_));
}

Option Option::need(Option other) {
    return Option(option_->needs(other.option_));
}

Option Option::allowOnly(const std::vector<std::string>& values) {
    return Option(option_->check(CLI::IsMember(values)));
}

bool Option::wasGiven() const {
    return option_->count() > 0;
}

Command Command::addCommand(const std::string& name, const std::string& purpose, const std::string& examples) {
    CLI::App* command = command_->add_subcommand(name, purpose);
    addCommonFlags(*command, command_->get_name(), examples);
    return Command(command);
}

Option Command::addFlag(const std::string& names, bool& target, const std::string& help) {
    const auto refuseNumber = [](const std::string& value) { // CLI11 would read `--at-least=15` as true.
        return std::abs(support::parseNumber<double>(value).value_or(0)) > 1 ? "this flag takes no number" : "";
    };
    return Option(command_->add_flag(names, target, help)->check(refuseNumber));
}

Option Command::addValue(const std::string& names, const std::string& placeholder, const std::string& help,
                         const std::function<void(const std::string&)>& take) {
    return Option(command_->add_option_function<std::string>(names, take, help)->type_name(placeholder));
}

Option Command::addValues(const std::string& names, const std::string& placeholder, const std::string& help,
                          const std::function<void(const std::string&)>& take) {
    return Option(
        command_->add_option_function<std::string>(names, take, help)->type_name(placeholder)->trigger_on_parse());
}

Option Command::addList(const std::string& names, const std::string& placeholder, std::vector<std::string>& target,
                        const std::string& help) {
    const bool isPositional = !names.starts_with('-');
    return Option(command_->add_option(names, target, help)->type_name(placeholder)->allow_extra_args(isPositional));
}

Option Command::addReal(const std::string& name, std::optional<double>& target, const std::string& help) {
    return addValue(name, "X", help, [=, &target](const std::string& text) { target = readReal(name, text); });
}

bool Command::wasGiven() const {
    return command_->parsed();
}

bool Command::wasSubcommandGiven() const {
    return !command_->get_subcommands().empty();
}

CommandLine::CommandLine(const std::string& name, const std::string& purpose, const std::string& examples)
    : Command(nullptr), program_(std::make_shared<CLI::App>(purpose, name)) {
    command_ = program_.get();
    addCommonFlags(*program_, name, examples);
    program_->require_subcommand(0, 1);
}

void CommandLine::parse(int argc, char** argv) {
    unescapeValues(*program_);
    std::vector<std::string> words; // CLI11 wants the last one first.
    for (int index = argc - 1; index > 0; --index) {
        const std::string word = argv[index];
        words.push_back(isNegativeValue(word) || word.starts_with('[') ? escapeByte + word : word);
    }
    try {
        program_->parse(words);
    } catch (const CLI::Success& success) {
        program_->exit(success, out(), out());
        finishOutput();
        throw QuietEnd{};
    } catch (const CLI::ParseError& error) {
        throw Failure(usageMessage(*program_, error));
    }
}

} // namespace app
