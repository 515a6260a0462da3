#include "load/load.hpp"

#include "world/limits.hpp"
#include "load/parts.hpp"

#include "support/utf8.hpp"

#include <embedded_data.hpp>

namespace zuul::detail::inline load {
namespace {

constexpr auto worldKeys = std::to_array<std::string_view>(
    {"format", "id", "title", "intro", "goal", "start", "settings", "rooms", "things", "verbs", "counters", "topics",
     "rules", "endings", "messages", "words", "synonyms"});
constexpr auto settingKeys =
    std::to_array<std::string_view>({"max_lift", "max_load", "room_capacity", "max_score", "time_limit"});
constexpr auto counterKeys = std::to_array<std::string_view>({"start", "min", "max"});

/// The keys of a later format would all look like mistakes, so this one is reported by itself.
void refuseOtherFormats(const Node& document, const std::string& source) {
    if (const Node* format = document.find("format");
        format != nullptr && format->kind == Node::Kind::Integer && format->number != 1) {
        throw WorldError(source, {{format->line, fmt::format("this release reads format 1, not {}; {}", format->number,
                                                             format->number > 1 ? "use a newer release of zuul"
                                                                                : "write `format = 1`")}});
    }
}

void declareCounters(Loader& loader, const Fields& world) {
    for (const Node& node : world.children("counters")) {
        const Fields fields(loader, node, "a counter", counterKeys);
        fields.require({"max"}, "max = 10");
        Variable counter{.kind = Variable::Kind::Counter, .name = node.key, .line = node.line};
        counter.min = fields.integer("min", 0, -largestNumber);
        counter.max = fields.integer("max", largestNumber, counter.min);
        counter.start = fields.integer("start", std::clamp(0, counter.min, counter.max), counter.min);
        if (counter.start > counter.max) {
            loader.report(fields.lineOf("start"), fmt::format("{} starts at {}, above its `max` of {}; change one",
                                                              ticked(node.key), counter.start, counter.max));
        }
        loader.declare(node.key, Name::Kind::Counter, loader.addVariable(counter), node.line);
    }
}

void loadHeading(Loader& loader, const Fields& world) {
    Model& model = loader.model;
    world.require({"format"}, "format = 1");
    world.require({"id"}, "id = \"my-game\"");
    world.require({"start"}, "start = \"hall\"");
    static_cast<void>(world.integer("format", 1));
    model.id = world.string("id");
    const Node* id = world.find("id");
    if (id != nullptr && id->kind == Node::Kind::String &&
        (splitWords(model.id).empty() || model.id.size() > maxNameBytes || support::printable(model.id) != model.id)) {
        loader.report(id->line, fmt::format("`id` names the world's saves; make it a word or a few, of at most {} "
                                            "bytes (maxNameBytes)",
                                            maxNameBytes));
    }
    model.title = world.string("title");
    model.title = model.title.empty() ? model.id : model.title;
    model.intro = world.text("intro");
    model.goal = world.text("goal");
    model.variables[roomVar].start = static_cast<Value>(world.id("start", Name::Kind::Room));
    model.variables[roomVar].max = static_cast<Value>(model.rooms.size()) - 1;
}

void loadLimits(Loader& loader, const Fields& settings) {
    constexpr Value usualMaxLift = 100;
    Model& model = loader.model;
    model.maxLift = settings.integer("max_lift", usualMaxLift);
    if (const Node* load = settings.find("max_load"); load != nullptr && load->kind == Node::Kind::String) {
        model.maxLoadCounter = settings.id("max_load", Name::Kind::Counter);
    } else {
        model.maxLoad = settings.integer("max_load", unlimited);
    }
    std::int64_t onOffer = 0;
    for (const Rule& rule : model.rules) {
        onOffer += std::max(rule.score, 0);
    }
    model.maxScore = settings.integer("max_score", static_cast<Value>(std::min<std::int64_t>(onOffer, largestNumber)));
}

void reportFlagsNeverSet(Loader& loader) {
    for (const auto& [flag, line] : loader.flagUses) {
        if (flag == none) {
            continue;
        }
        const std::string& name = loader.model.variables[flag].name;
        if (!loader.find(name)->isSet) {
            const std::string fallback = fmt::format("add {} to a rule's `do`", ticked("set " + name));
            loader.report(line, fmt::format("the flag {} is never set{}", ticked(name),
                                            loader.mendName(name, {Name::Kind::Flag, Name::Kind::Counter}, fallback)));
        }
    }
}

} // namespace

std::shared_ptr<const Model> loadModel(const Node& document, const std::string& source) {
    refuseOtherFormats(document, source);
    Loader loader;
    loader.model.source = source;
    loader.addVariable({.kind = Variable::Kind::Room});
    loader.addVariable({.kind = Variable::Kind::Ending});
    const Node noSettings;
    const Fields world(loader, document, "a world", worldKeys);
    const Fields settings(loader, world.has("settings") ? *world.find("settings") : noSettings, "[settings]",
                          settingKeys);

    const std::vector<Fields> rooms = declareRooms(loader, world);
    const std::vector<Fields> things = declareThings(loader, world, rooms);
    declareTimeLimit(loader, settings);
    declareCounters(loader, world);

    loadHeading(loader, world);
    loadMessages(loader, world);
    loadVocabulary(loader, world);
    loadRooms(loader, rooms, settings.integer("room_capacity", unlimited));
    loadThings(loader, rooms, things);
    expandEarlyShorthands(loader, things);
    loadRules(loader, world);
    loadEndings(loader, world);
    expandLateShorthands(loader, rooms, things);
    loadLimits(loader, settings);
    reportFlagsNeverSet(loader);
    loader.finish();

    loader.model.variables[endingVar].max = static_cast<Value>(loader.model.endings.size());
    fileRules(loader.model);
    indexNames(loader.model);
    return std::make_shared<const Model>(std::move(loader.model));
}

std::string_view dataFile(std::string_view stem) {
    const auto files = embeddedData();
    return std::ranges::find(files, stem, [](const auto& file) { return file.name; })->text;
}

const Node& english() {
    static const Node document = parseDocument(dataFile("english"), "english.toml");
    return document;
}

} // namespace zuul::detail::inline load
