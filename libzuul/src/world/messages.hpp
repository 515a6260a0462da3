// The keys of the stock (built-in) messages. Their texts are in data/english.toml; a world may replace any of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace zuul::detail::world {

// clang-format off
inline constexpr auto messageKeys = std::to_array<std::string_view>({
    // Describing
    "the", "is", "are", "list_and", "list_or", "prompt", "you_see", "exits", "no_exits", "darkness", "contents_in",
    "contents_on", "holding_list", "holding_nothing", "list_worn", "nothing_special", "examine_open", "examine_closed",
    "examine_empty", "examine_charged", "arrives", "leaves",
    // The verbs
    "no_door", "exit_blocked", "exit_locked", "exit_unlocked", "door_opened", "back_at_start",
    "no_way_back", "time_passes", "nothing_to_grab", "grabbed", "already_holding", "fixed", "grab_character",
    "too_heavy", "load_too_heavy", "not_holding", "room_full", "released", "not_a_holder", "is_closed",
    "inside_itself", "does_not_fit", "holder_full", "put_in", "put_on", "not_a_character", "not_wanted",
    "not_openable", "already_open", "already_closed", "is_locked", "opened", "closed", "no_lock", "already_locked",
    "already_unlocked", "close_first", "no_key", "wrong_key", "locked", "unlocked", "not_wearable", "already_wearing",
    "put_on_worn", "not_wearing", "taken_off", "nothing_to_say", "unknown_topic", "cannot_charge", "charged",
    "cannot_fire", "not_charged", "fired", "nothing_happens", "done", "traded", "time_up",
    // The stock verbs
    "push_reply", "pull_reply", "turn_reply", "switch_on_reply", "switch_off_reply", "touch_reply", "rub_reply",
    "squeeze_reply", "shake_reply", "smell_reply", "listen_reply", "taste_reply", "eat_reply", "drink_reply",
    "sit_reply", "stand_reply", "board_reply", "jump_reply", "climb_reply", "swim_reply", "throw_reply", "attack_reply",
    "cut_reply", "burn_reply", "tie_reply", "untie_reply", "fill_reply", "empty_reply", "dig_reply", "blow_reply",
    "knock_reply", "wave_reply", "show_reply", "buy_reply", "consult_reply", "use_reply", "kiss_reply", "thank_reply",
    "hello_reply", "say_reply", "shout_reply", "sing_reply", "dance_reply", "sleep_reply", "wake_reply", "think_reply",
    "pray_reply", "sorry_reply", "swear_reply", "xyzzy_reply",
    "hold_reply", "watch_reply", "uncover_reply", "cover_reply", "pay_reply", "find_reply", "hide_reply", "ride_reply",
    "hands_off",
    // The parser
    "not_understood", "empty_line", "go_where", "what", "whom", "not_yourself", "what_with", "what_in", "what_to", "about_what", "not_here", "only_scenery",
    "too_dark", "not_holding_that", "cannot_charge_that", "not_inside", "too_many_words", "which", "one_at_a_time",
    "nothing_for_all", "unclear_pronoun", "yourself", "verb_needed", "just_walk", "mended", "did_you_mean",
    "never_mind", "no_question", "each_thing", "oops_hint", "oops_nothing", "oops_what", "again_nothing", "go_to_unknown", "no_way_by",
    "go_to_here", "go_to_near", "go_to_no_way", "line_too_long", "too_many_turns", "too_few", "no_orders",
    // The game
    "help_goal", "help_words", "help_more", "goodbye", "score", "no_score", "score_up", "score_down", "undone",
    "nothing_to_undo", "restarted", "saved", "not_saved", "restored", "not_restored", "transcript_on",
    "transcript_off", "no_transcript", "transcript_failed", "no_hints", "won", "lost", "game_over", "choices", "runaway",
    "bad_roll", "about_game", "verbose", "brief",
    // Hints
    "hint_thing", "hint_here", "hint_wait", "hint_room", "hint_explore", "hint_explore_here", "hint_command",
    "hint_lucky_command", "hint_dead_end", "hint_undo_once", "hint_undo", "hint_no_undo", "hint_unknown",
    "hint_obstacle", "hint_obstacle_here", "hint_going", "hint_handling", "hint_more", "hint_thing_at",
});
// clang-format on

/// The names that may appear in braces in a message. A capital letter capitalizes the result.
inline constexpr auto placeholders = std::to_array<std::string_view>(
    {"thing", "Thing", "a_thing", "A_thing", "is", "other", "Other", "word", "Word", "score", "max_score", "turns"});

/// By index in `placeholders`.
enum class Placeholder : std::uint8_t {
    Thing,
    CapitalThing,
    AThing,
    CapitalAThing,
    Is,
    Other,
    CapitalOther,
    Word,
    CapitalWord,
    Score,
    MaxScore,
    Turns,
};

/// Names a stock message. A key that is not listed above does not compile.
class Message {
public:
    consteval Message(const char* key) : index_(indexOf(key)) {
        if (index_ == messageKeys.size()) {
            throw std::invalid_argument("no stock message has this key");
        }
    }

    /// Returns messageKeys.size() for an unknown key.
    static constexpr std::size_t indexOf(std::string_view key) {
        return static_cast<std::size_t>(std::ranges::find(messageKeys, key) - messageKeys.begin());
    }

    [[nodiscard]] constexpr std::size_t index() const { return index_; }
    bool operator==(const Message&) const = default;

private:
    std::size_t index_;
};

} // namespace zuul::detail::world
