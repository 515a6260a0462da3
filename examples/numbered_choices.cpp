// Plays any world with numbers alone, as a front end with buttons would: numbered_choices [WORLD.toml]
#include <zuul/check.hpp>
#include <zuul/game.hpp>

#include <iostream>
#include <map>

namespace {

void play(const zuul::World& world) {
    zuul::Game game(world, {.hints = zuul::makeHintSource()});
    std::cout << game.getOpening().text;
    while (game.getStatus() != zuul::Status::Won && game.getStatus() != zuul::Status::Quit) {
        std::map<std::string, std::string> commands; // By the number that the player types.
        const auto offer = [&](const std::string& command) {
            std::cout << "  " << commands.size() << ". " << command << '\n';
            commands.emplace(std::to_string(commands.size()), command);
        };
        offer("hint");
        offer("undo");
        for (const zuul::View::Choice& choice : game.getView().choices) {
            offer(choice.command);
        }
        offer("quit");
        std::string typed;
        while (std::cout << "> " && std::cin >> typed && !commands.contains(typed)) {
            std::cout << "Type a number from 0 to " << commands.size() - 1 << ".\n";
        }
        if (!std::cin || !std::cout) {
            return;
        }
        std::cout << game.execute(commands[typed]).text;
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        play(argc > 1 ? zuul::World::fromFile(argv[1]) : zuul::World::bundled("campus"));
    } catch (const zuul::Error& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
