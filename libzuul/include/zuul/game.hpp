#pragma once

#include <zuul/error.hpp>
#include <zuul/room.hpp>
#include <zuul/view.hpp>
#include <zuul/world.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zuul {

class Game;

namespace detail::session {
class Session;
const Session& sessionOf(const Game& game);
} // namespace detail::session

/// Whether a game is still going on, and if not, why.
enum class Status : std::uint8_t {
    Playing,
    Won,  ///< `undo`, `restore` and `restart` still work.
    Lost, ///< `undo`, `restore` and `restart` still work.
    Quit, ///< The player typed `quit`. Another line resumes the game.
};

/// A part of a reply that a host (the program that embeds the game) may want to style.
struct Highlight {
    /// What the part is. Later releases may add kinds.
    enum class Kind : std::uint8_t {
        Title,  ///< A room's name.
        Exits,  ///< The list of exits.
        Aside,  ///< A remark from outside the story, such as a corrected typo.
        Ending, ///< The last words of the game.
    };

    Kind kind = Kind::Aside; ///< What the part is.
    std::size_t offset = 0;  ///< In bytes. The part starts a line.
    std::size_t size = 0;    ///< In bytes, up to the end of a line.
};

/// Something that happened to the player.
struct Event {
    /// What happened. Later releases may add kinds.
    enum class Kind : std::uint8_t {
        Moved,    ///< The turn ended in another room, `id`.
        Took,     ///< The player now holds or wears thing `id`, by whatever means.
        Released, ///< The player no longer holds or wears thing `id`.
        Scored,   ///< The score changed by `points`.
        Ended,    ///< The game was won or lost.
        Restored, ///< `undo`, `restore` or `restart` put another state in place, so anything may have changed.
    };

    Kind kind = Kind::Moved; ///< What happened.
    std::string id{};        ///< The room or thing that the kind names; otherwise empty.
    std::int64_t points = 0; ///< For Scored. Below zero for a loss of points.

    /// Equal in every part.
    bool operator==(const Event&) const = default;
};

/// The game's answer to one line.
struct Reply {
    /// How a command fared, from best to worst.
    enum class Outcome : std::uint8_t {
        Done,
        Refused,       ///< It was understood, but it failed. That may still take a turn.
        Asked,         ///< The text is a question, such as "Which do you mean?", which the next line may answer.
        NotUnderstood, ///< A word is unknown, or names nothing in sight.
    };

    std::string text;                ///< Whole lines of UTF-8, not wrapped. Empty for a comment, which starts with `#`.
    Status status = Status::Playing; ///< The status after this line.
    std::vector<Highlight> highlights; ///< In order, and never overlapping.
    Outcome outcome = Outcome::Done;   ///< The worst among the commands of the line.
    std::int64_t turns = 0;            ///< How many turns the line played.
    std::vector<Event> events{};       ///< Turn by turn, and within a turn in the order of their kinds.
};

/// Gives the reply to `hint`. `timesAsked` is 0 at first and counts up until a turn changes the game.
using HintSource = std::function<std::string(const Game& game, int timesAsked)>;

/// Answers a verb with text for the player. `objects` are the ids of the things that the command names. It may read
/// the game and set its flags and counters, but must not assign to the Game.
using VerbHandler = std::function<std::string(Game& game, const std::vector<std::string>& objects)>;

/// How a Game is set up.
struct GameOptions {
    /// The same seed and commands give the same game. Without one, the seed comes from the operating system.
    std::optional<std::uint64_t> seed{};
    /// Where `save` and `transcript` write; it is made when first needed. If empty, the game touches no file, and keeps
    /// the player's saves in memory for as long as it lives.
    std::filesystem::path saveFolder{};
    /// Without one, `hint` says that there are no hints.
    HintSource hints{};
    /// By the name of one of the world's own verbs. The handler runs first, and its text replaces the verb's
    /// `otherwise`. Then the turn goes on as any other, and the rules see what the handler set.
    std::map<std::string, VerbHandler> verbs{};
};

/// One player's game. Use each from one thread at a time; any number may share a World.
class Game {
public:
    /// A game of the bundled campus world.
    Game();
    /// A game at the start of the world. Throws Error if `options.verbs` names a verb that is not one of its own.
    explicit Game(World world, GameOptions options = {});
    /// An independent copy, which will roll the same dice as `other`. It does not continue `other`'s transcript.
    Game(const Game& other);
    /// `other` may then only be assigned to or destroyed.
    Game(Game&& other) noexcept;
    /// As the copy constructor.
    Game& operator=(const Game& other);
    /// As the move constructor.
    Game& operator=(Game&& other) noexcept;
    ~Game();

    /// Plays on standard input and output; see play(in, out).
    Status play();
    /// Prints the opening, then prompts and answers until the game ends, the player quits or either stream ends.
    /// Throws LimitError at a line that never ends.
    Status play(std::istream& in, std::ostream& out);

    /// Answers one line of input, which may hold several commands. Bad input gets a reply, not an exception: this
    /// throws only what GameOptions::hints and GameOptions::verbs throw.
    Reply execute(std::string_view line);

    /// The world's introduction and a look at the room: what a host shows before the first line.
    [[nodiscard]] Reply getOpening() const;
    /// What a host shows where the player is to type: `> `, and after an ending, first the choices that are left.
    [[nodiscard]] std::string getPrompt() const;
    /// Whether the game is going on, won, lost or quit.
    [[nodiscard]] Status getStatus() const;
    /// The player's room as it is now, with the exits and things that `look` would list.
    [[nodiscard]] Room getCurrentRoom() const;
    /// All that the player can see, by id, and the commands that make sense now.
    [[nodiscard]] View getView() const;
    /// What the player holds and wears.
    [[nodiscard]] std::vector<Thing> getInventory() const;
    /// The points scored so far.
    [[nodiscard]] std::int64_t getScore() const;
    /// The turns played so far.
    [[nodiscard]] std::int64_t getTurns() const;
    /// The world being played.
    [[nodiscard]] const World& getWorld() const;
    /// The words that the player has met and that could finish the last word of `line`, sorted: for tab completion.
    [[nodiscard]] std::vector<std::string> complete(std::string_view line) const;

    /// Whether a flag is set. Throws Error if the world has no such flag.
    [[nodiscard]] bool getFlag(std::string_view name) const;
    /// A counter's value. Throws Error if the world has no such counter.
    [[nodiscard]] std::int64_t getCounter(std::string_view name) const;
    /// Sets or clears a flag. No turn passes and no rule runs. Saves keep the change, and `undo` takes it back with the
    /// last command. Throws Error unless the world lists the flag under `host_sets`.
    void setFlag(std::string_view name, bool value);
    /// As setFlag(). The value is clamped to the counter's range.
    void setCounter(std::string_view name, std::int64_t value);

    /// The game as text that restore() takes. Throws LimitError if it would be too large to restore.
    [[nodiscard]] std::string save() const;
    /// Resumes a saved game. Throws SaveError, and changes nothing, if it is damaged or is from another world or a
    /// newer release.
    void restore(std::string_view saved);
    /// Does what `save NAME` does. Throws SaveError or LimitError, and leaves any older save of that name intact.
    void saveAs(std::string_view name);
    /// Does what `restore NAME` does. Throws SaveError, and changes nothing, if it is missing or cannot be restored.
    void restoreFrom(std::string_view name);

private:
    friend const detail::session::Session& detail::session::sessionOf(const Game& game);

    /// Whether the game has reached a winning ending.
    [[nodiscard]] bool checkForWin() const;

    std::unique_ptr<detail::session::Session> session_;
};

} // namespace zuul
