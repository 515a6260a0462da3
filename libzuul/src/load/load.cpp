// The public World class, and loadModel(), which runs the passes of passes.hpp in order.
#include "load/passes.hpp"
#include "world/files.hpp"
#include "world/limits.hpp"

#include "support/strings.hpp"
#include "support/utf8.hpp"

#include <embedded_data.hpp>
#include <embedded_worlds.hpp>
#include <zuul/world.hpp>

namespace zuul::detail::load {
namespace {

constexpr auto worldKeys = std::to_array<std::string_view>(
    {"format", "id", "title", "intro", "goal", "start", "settings", "rooms", "things", "verbs", "counters", "bookmarks",
     "topics", "nouns", "rules", "endings", "messages", "words", "synonyms"});
constexpr auto settingKeys = std::to_array<std::string_view>(
    {"max_lift", "max_load", "room_capacity", "max_score", "time_limit", "word_length", "host_sets"});
constexpr auto counterKeys = std::to_array<std::string_view>({"start", "min", "max"});
constexpr auto bookmarkKeys = std::to_array<std::string_view>({"start"});

/// Every new key of a later format would look like a mistake, so a wrong format is reported alone.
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
                                                              quote(node.key), counter.start, counter.max));
        }
        loader.declare(node.key, Name::Kind::Counter, loader.addVariable(counter), node.line);
    }
}

void declareBookmarks(Loader& loader, const Fields& world) {
    for (const Node& node : world.children("bookmarks")) {
        const RoomId start = Fields(loader, node, "a bookmark", bookmarkKeys).id("start", Name::Kind::Room);
        const VarId id = loader.addVariable({.kind = Variable::Kind::Bookmark,
                                             .name = node.key,
                                             .max = static_cast<Value>(loader.model.rooms.size()),
                                             .start = start == none ? 0 : world::bookmarkOf(start),
                                             .line = node.line});
        loader.declare(node.key, Name::Kind::Bookmark, id, node.line);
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
        (splitWords(model.id).empty() || model.id.size() > world::maxNameBytes ||
         support::printable(model.id) != model.id)) {
        loader.report(id->line, fmt::format("`id` names the world's saves; make it a word or a few, of at most {} "
                                            "bytes (maxNameBytes)",
                                            world::maxNameBytes));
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

void loadHostVariables(Loader& loader, const Fields& settings) {
    for (const Node* name : settings.strings("host_sets")) {
        const VarId counter = loader.findId(name->text, Name::Kind::Counter);
        if (const VarId id = counter != none ? counter : loader.flag(name->text, name->line); id != none) {
            loader.find(name->text)->isSet = true;
            loader.model.hostVariables.push_back(id);
        }
    }
    world::sortUnique(loader.model.hostVariables);
}

void reportFlagsNeverSet(Loader& loader) {
    for (const auto& [flag, line] : loader.flagUses) {
        if (flag == none) {
            continue;
        }
        const std::string& name = loader.model.variables[flag].name;
        if (!loader.find(name)->isSet) {
            const std::string fallback = fmt::format("add {} to a rule's `do`", quote("set " + name));
            loader.report(line,
                          fmt::format("the flag {} is never set{}", quote(name),
                                      loader.suggestName(name, {Name::Kind::Flag, Name::Kind::Counter}, fallback)));
        }
    }
}

/// Compiles a document. Throws WorldError with every mistake in it.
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
    declareBookmarks(loader, world);

    loadHeading(loader, world);
    loadMessages(loader, world);
    loader.model.lexicon.stemLength = static_cast<std::size_t>(settings.integer("word_length", 0, 1));
    loadVocabulary(loader, world);
    loadRooms(loader, rooms, settings.integer("room_capacity", unlimited));
    loadThings(loader, rooms, things);
    expandEarlyShorthands(loader, things);
    loadRules(loader, world);
    claimPromotedVerbs(loader);
    loadEndings(loader, world);
    expandLateShorthands(loader, rooms, things);
    loadLimits(loader, settings);
    loadHostVariables(loader, settings);
    reportFlagsNeverSet(loader);
    loader.finish();

    expandFate(loader.model);
    loader.model.variables[endingVar].max = static_cast<Value>(loader.model.endings.size());
    indexRules(loader.model);
    indexNames(loader.model);
    compileMessages(loader);
    return std::make_shared<const Model>(std::move(loader.model));
}

std::string_view dataFile(std::string_view stem) {
    const auto files = embeddedData();
    return std::ranges::find(files, stem, [](const auto& file) { return file.name; })->text;
}

} // namespace

std::string_view commonWords() {
    return dataFile("common_words");
}

const Node& english() {
    static const Node document = parseDocument(dataFile("english"), "english.toml");
    return document;
}

} // namespace zuul::detail::load

namespace zuul {

using namespace detail;

World::World(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

World::World(const WorldPlan& plan) : World(load::loadModel(load::documentOf(plan), "plan")) {}

World World::fromFile(const std::filesystem::path& path) {
    const std::string source = support::printable(path.string());
    try {
        return fromText(world::readUpTo(path, world::maxWorldBytes), source);
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot read {}: {}", source, error.code().message()));
    }
}

World World::fromText(std::string_view text, const std::string& source) {
    return World(load::loadModel(load::parseDocument(text, source), source));
}

World World::bundled(std::string_view name) {
    for (const auto& file : embeddedWorlds()) {
        if (file.name == name) {
            return fromText(file.text, std::string(name) + ".toml");
        }
    }
    throw Error(fmt::format("no bundled world is called `{}`; there are {}", support::excerpt(name),
                            support::join(getBundledNames(), ", ", " and ")));
}

std::vector<std::string> World::getBundledNames() {
    std::vector<std::string> names;
    for (const auto& file : embeddedWorlds()) {
        names.emplace_back(file.name);
    }
    std::ranges::sort(names);
    return names;
}

std::string_view World::getStarterText() {
    return load::dataFile("starter");
}

const std::string& World::getId() const {
    return model_->id;
}

const std::string& World::getTitle() const {
    return model_->title;
}

const Model& detail::modelOf(const World& world) {
    return *world.model_;
}

} // namespace zuul
