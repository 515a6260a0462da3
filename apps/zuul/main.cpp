#include "common/streams.hpp"
#include "zuul/commands.hpp"

namespace {

app::Exit runCommand(const app::Arguments& arguments) {
    using namespace app;
    const auto load = [&] { return loadWorld(arguments.common.world); };
    switch (arguments.action) {
    case Action::Play:
        playWorld(load(), arguments);
        break;
    case Action::List:
        listWorlds();
        break;
    case Action::New:
        writeStarterWorld(arguments.newFile);
        break;
    case Action::Check:
        return runCheck(arguments.common, load);
    case Action::Solve:
        return runSolve(arguments.common, load());
    case Action::Map:
        print(zuul::drawMap(load(), {.format = arguments.mapFormat}));
        break;
    }
    return Exit::Done;
}

} // namespace

int main(int argc, char** argv) {
    return app::runProgram("zuul", [&] {
        try {
            return runCommand(app::readArguments(argc, argv));
        } catch (const zuul::WorldError& error) {
            // With no prefix, so that an editor can jump to each `file:line:`.
            app::writeToStderr(std::string(error.what()) + "\n");
            return app::Exit::BadInput;
        } catch (const zuul::LimitError& error) {
            throw app::Failure(error.what(), app::Exit::Limit);
        }
    });
}
