// Large worlds of locks and keys whose answers are known by construction. The tests and the benchmark share them.
#pragma once

#include <dice/rng.hpp>
#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <vector>

namespace zuul::twin {

/// A tree of rooms joined both ways, with each key somewhere before its lock, and at its far end a porch from which
/// the master key opens the vault. Left as it is, it can be won and has no dead end.
struct KeyWorld {
    int rooms = 30;
    int keys = 15;
    std::uint64_t seed = 1;
    int reach = 3;          ///< Each room is attached to one of this many rooms before it. More makes a bushier tree.
    std::string settings{}; ///< Lines of `[settings]`.

    // These options add no dead end.
    bool spreadKeys = false; ///< No two things start in one room.
    bool doors = false;      ///< The locks are doors, which can be shut and locked again.
    bool spentKeys = false;  ///< A rule opens each lock, and uses up its key.
    bool chutes = false;     ///< One-way exits lead back to the start.
    bool twoActs = false;    ///< A one-way exit halfway, beyond which no earlier key is needed.
    bool decoys = false;     ///< Things that nothing needs, and a cat that wanders.
    bool darkness = false;   ///< Some rooms need the lamp.
    bool beamer = false;
    int winch = 0; ///< If not 0, the vault also needs a winch at notch 3, of this many.

    // These give it a dead end.
    bool pit = false;       ///< A room with no way out.
    bool stranding = false; ///< No way back from the porch.
    bool edibleKey = false; ///< The master key can be eaten.
    // This makes it unwinnable.
    bool sealed = false; ///< The master key is in the vault.

    [[nodiscard]] std::string text() const;
};

class KeyWorldWriter {
public:
    explicit KeyWorldWriter(const KeyWorld& plan)
        : plan_(plan), rng_(plan.seed), exits_(static_cast<std::size_t>(plan.rooms)), taken_(exits_.size()) {}

    std::string write() {
        const int last = plan_.rooms - 1;
        for (int room = 1; room <= last; ++room) {
            join(room);
        }
        exitsOf(last) += "exits.porch = \"porch\"\n";
        exitsOf(last - 1) += plan_.pit ? "exits.pit = \"pit\"\n" : "";
        addThing("master", plan_.sealed ? "vault" : roomFor(last));
        addExtras();
        std::string text = fmt::format("format = 1\nid = \"keys\"\nstart = \"r0\"\n[settings]\n{}\n[verbs]\nuse = []\n",
                                       plan_.settings);
        for (int room = 0; room <= last; ++room) {
            text += fmt::format("[rooms.r{}]\ndescription = \"A room\"\n{}{}", room, exitsOf(room),
                                plan_.darkness && room % 7 == 6 ? "dark = true\n" : "");
        }
        text += fmt::format(
            "[rooms.porch]\ndescription = \"A porch\"\nexits.vault = {{ to = \"vault\", key = \"master\"{} }}\n",
            plan_.winch > 0 ? ", when = \"notch == 3\"" : "");
        text += plan_.stranding ? "" : fmt::format("exits.away = \"r{}\"\n", last);
        text += plan_.pit ? "[rooms.pit]\ndescription = \"A pit\"\n" : "";
        return text + "[rooms.vault]\ndescription = \"The vault\"\n" + rest_ +
               "[[endings]]\nwhen = \"at vault\"\nwin = true\n";
    }

private:
    int below(int count) { return static_cast<int>(rng_() % static_cast<std::uint64_t>(count)); }
    std::string& exitsOf(int room) { return exits_[static_cast<std::size_t>(room)]; }
    [[nodiscard]] int firstOfAct(int room) const {
        return plan_.twoActs && room > plan_.rooms / 2 ? plan_.rooms / 2 : 0;
    }

    /// A room that is reached before this one.
    std::string roomFor(int room) {
        const int first = firstOfAct(room);
        int chosen = first + below(room - first);
        while (plan_.spreadKeys && taken_[static_cast<std::size_t>(chosen)]) {
            chosen = first + below(room - first);
        }
        taken_[static_cast<std::size_t>(chosen)] = true;
        return fmt::format("r{}", chosen);
    }

    void addThing(const std::string& id, const std::string& room, const std::string& more = "") {
        rest_ += fmt::format("[things.{0}]\ndescription = \"a {0}\"\nlocation = \"{1}\"\n{2}", id, room, more);
    }

    void join(int room) {
        const int parent = room - 1 - below(std::min(plan_.reach, room - firstOfAct(room)));
        const bool isInterval = plan_.twoActs && room == plan_.rooms / 2;
        const bool isLocked =
            room * plan_.keys / (plan_.rooms - 1) > (room - 1) * plan_.keys / (plan_.rooms - 1) && !isInterval;
        std::string there;
        std::string back;
        if (isLocked) {
            addThing(fmt::format("key{}", room), roomFor(room));
            there = fmt::format(", key = \"key{}\"", room);
        }
        if (isLocked && plan_.doors) {
            there = back = fmt::format(", door = \"door{}\"", room);
            rest_ += fmt::format("[things.door{0}]\ndescription = \"a door\"\nkey = \"key{0}\"\n", room);
        } else if (isLocked && plan_.spentKeys) {
            there = fmt::format(", when = \"open{}\"", room);
            rest_ += fmt::format(
                "[[rules]]\non = \"use key{0}\"\nwhen = \"at r{1}\"\ndo = [\"set open{0}\", \"remove key{0}\"]\n", room,
                parent);
        }
        exitsOf(parent) += fmt::format("exits.to{0} = {{ to = \"r{0}\"{1} }}\n", room, there);
        exitsOf(room) += isInterval ? "" : fmt::format("exits.to{0} = {{ to = \"r{0}\"{1} }}\n", parent, back);
        exitsOf(room) +=
            plan_.chutes && room % 9 == 0 ? fmt::format("exits.chute = \"r{}\"\n", firstOfAct(room + 1)) : "";
    }

    void addExtras() {
        for (int decoy = 0; plan_.decoys && decoy < plan_.keys; ++decoy) {
            addThing(fmt::format("junk{}", decoy), fmt::format("r{}", below(plan_.rooms)));
        }
        if (plan_.decoys) {
            addThing("cat", "r0", "character = true\nwanders = [\"r0\", \"r1\", \"r2\", \"r3\"]\n");
        }
        if (plan_.darkness) {
            addThing("lamp", "r0", "light = true\n");
        }
        if (plan_.beamer) {
            addThing("beamer", "r1", "beamer = true\n");
        }
        if (plan_.winch > 0) {
            addThing("winch", "porch", "fixed = true\n");
            rest_ += fmt::format("[counters.notch]\nmax = {}\n[[rules]]\non = \"use winch\"\ndo = \"add 1 to notch\"\n",
                                 plan_.winch);
        }
        rest_ += plan_.edibleKey ? "[[rules]]\non = \"use master\"\ndo = \"remove master\"\n" : "";
    }

    const KeyWorld& plan_;
    dice::Rng rng_;
    std::vector<std::string> exits_;
    std::vector<bool> taken_;
    std::string rest_;
};

inline std::string KeyWorld::text() const {
    return KeyWorldWriter(*this).write();
}

} // namespace zuul::twin
