#include "lab/tasks/trials/design.hpp"

#include "lab/data/input_files.hpp"
#include "lab/data/sequence.hpp"
#include "lab/limits.hpp"
#include "lab/measures/summary.hpp"
#include "lab/tasks/task.hpp"
#include "lab/tasks/trials/fields.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

#include <fmt/format.h>
#include <set>
#include <utility>

namespace cogspan {
namespace {

constexpr int farthest_pixel = 100'000;
constexpr double largest_reward = 1e9;

ScreenItem read_screen_item(const TrialFields& fields, ScreenItem::Kind kind, std::string text) {
    ScreenItem item{.kind = kind, .text = std::move(text)};
    item.x = fields.integer("x", -farthest_pixel, farthest_pixel).value_or(146);
    item.y = fields.integer("y", -farthest_pixel, farthest_pixel).value_or(140);
    item.width = fields.integer("width", 1, farthest_pixel).value_or(item.width);
    item.height = fields.integer("height", 1, farthest_pixel).value_or(item.height);
    if (const std::string color = fields.text("color"); !color.empty()) item.color = lower_case(color);
    return item;
}

Sound read_sound(const TrialFields& fields, std::string_view kind) {
    Sound sound;
    if (kind == "word") {
        sound = {.kind = Sound::Kind::word, .word = fields.text(kind)};
    } else if (kind == "digit") {
        sound = {.kind = Sound::Kind::digit,
                 .number = static_cast<double>(fields.integer(kind, 0, 1'000'000).value_or(0))};
    } else {
        sound = {.number = fields.number(kind, 1, 100'000).value_or(1),
                 .duration = fields.duration("duration_s")};
        if (!sound.duration) throw fields.error("duration_s", "a tone needs a \"duration_s\"");
    }
    if (const std::string location = fields.text("location"); !location.empty())
        sound.location = lower_case(location);
    return sound;
}

/// Checks the keys, and returns the one that says what kind of stimulus it is.
std::string stimulus_kind(const Json& stimulus) {
    const std::vector<std::string> kinds[] = {
        {"text", "onset_s", "duration_s", "x", "y", "color"},
        {"button", "onset_s", "duration_s", "x", "y", "color", "width", "height"},
        {"tone", "onset_s", "duration_s", "location"},
        {"digit", "onset_s", "location"},
        {"word", "onset_s", "location"}};
    for (const std::vector<std::string>& keys : kinds) {
        if (stimulus.find(keys[0]) == nullptr) continue;
        stimulus.allow_keys(keys);
        return keys[0];
    }
    throw stimulus.error(R"(a stimulus needs one of "text", "button", "tone", "digit" and "word")");
}

/// `shown` gets those that this trial has.
void read_stimuli(const TrialFields& design, Trial& trial, std::set<const Json*>& shown) {
    for (const Json& json : design.object().at("stimuli").some_elements()) {
        const TrialFields fields = design.of(json);
        const std::string kind = stimulus_kind(json);
        if ((kind == "tone" || kind == "digit" ? fields.text(kind) : fields.stimulus(kind)).empty()) continue;
        shown.insert(&json);
        TrialStimulus stimulus{.onset = fields.duration("onset_s").value_or(0)};
        if (stimulus.onset >= trial.response_from + trial.time_limit.value_or(usual_wait))
            throw fields.error(
                "onset_s",
                R"(this stimulus would come after the trial has ended; give a longer "time_limit_s")");
        if (kind == "text" || kind == "button") {
            stimulus.what =
                read_screen_item(fields, kind == "text" ? ScreenItem::Kind::text : ScreenItem::Kind::button,
                                 fields.text(kind));
            stimulus.duration = fields.duration("duration_s");
        } else {
            stimulus.what = read_sound(fields, kind);
        }
        trial.stimuli.push_back(std::move(stimulus));
    }
}

void read_consequences(const TrialFields& design, Trial& trial) {
    const std::pair<const char*, Trial::Consequence*> outcomes[] = {{"right", &trial.right},
                                                                    {"wrong", &trial.wrong}};
    if (const Json* json = design.object().find("feedback")) {
        json->allow_keys({"right", "wrong", "duration_s", "x", "y", "color"});
        const TrialFields fields = design.of(*json);
        trial.feedback = fields.duration("duration_s").value_or(trial.feedback);
        for (const auto& [key, consequence] : outcomes)
            if (!fields.text(key).empty())
                consequence->feedback = read_screen_item(fields, ScreenItem::Kind::text, fields.text(key));
    }
    if (const Json* json = design.object().find("reward")) {
        json->allow_keys({"right", "wrong"});
        for (const auto& [key, consequence] : outcomes)
            consequence->reward = design.of(*json).number(key, -largest_reward, largest_reward);
    }
}

/// Less the brackets and quotation marks in which PsychoPy's tables write a key: ['f'] or 'f'.
std::string read_right_answer(const TrialFields& fields) {
    const std::string text = fields.text("correct");
    if (const auto keys = listed_items(text); keys && keys->size() > 1)
        throw fields.error("correct", "a trial has one right answer, and this is a list of several");
    return level_key(sole_item(text));
}

Trial read_trial(const TrialFields& fields, const TrialsDesign& design) {
    Trial trial;
    trial.correct = read_right_answer(fields);
    if (!trial.correct.empty() && !design.responses.empty() && !contains(design.responses, trial.correct))
        throw fields.error(
            "correct", fmt::format("the right response, '{}', is not among \"responses\"", trial.correct));
    trial.scored = fields.flag("scored").value_or(trial.scored);
    trial.response_from = fields.duration("response_from_s").value_or(trial.response_from);
    trial.time_limit = fields.duration("time_limit_s");
    if (trial.time_limit == 0) throw fields.error("time_limit_s", "\"time_limit_s\" needs at least 0.001");
    trial.end_on_response = fields.flag("end_on_response").value_or(trial.end_on_response);
    trial.rest = fields.duration("rest_s").value_or(trial.rest);
    read_consequences(fields, trial);
    return trial;
}

/// The phase that the row belongs to, which is new if no earlier row had its name.
TrialPhase& phase_of(const TrialFields& fields, std::map<std::string, std::size_t>& numbers,
                     TrialsDesign& design) {
    const std::string order = lower_case(fields.text("order"));
    if (!order.empty() && order != "shuffled" && order != "given")
        throw fields.error("order",
                           fmt::format(R"("order" needs "shuffled" or "given", not '{:.60}')", order));
    const std::optional<int> blocks = fields.integer("blocks", 1, limits::trials_per_person);
    const auto [entry, is_new] =
        numbers.try_emplace(level_spelling(fields.text("phase")), design.phases.size());
    if (is_new) design.phases.push_back({{}, static_cast<std::size_t>(blocks.value_or(1)), order != "given"});
    TrialPhase& phase = design.phases[entry->second];
    if (blocks && std::cmp_not_equal(*blocks, phase.blocks))
        throw fields.error("blocks", "the first row of this phase gives another number of blocks");
    if (!order.empty() && phase.shuffled != (order == "shuffled"))
        throw fields.error("order", "the first row of this phase gives another order");
    return phase;
}

std::vector<std::string> read_condition_names(const Json& conditions) {
    std::vector<std::string> taken{"subject",  "trial",   "block",     "row",
                                   "response", "correct", "latency_s", "model"};
    std::vector<std::string> names;
    for (const Json& name : conditions.elements()) {
        const std::string key = column_key(name.text());
        if (is_summary_column(key) || contains(taken, key))
            throw name.error(fmt::format("the results already have a column '{}'; rename this one", key));
        taken.push_back(key);
        names.push_back(name.text());
    }
    return names;
}

void read_rows(const Json& json, const SourceFile& source, TrialsDesign& design, Diagnostics& notes) {
    std::vector<std::string> expected = design.conditions;
    collect_column_references(json, expected);
    const CsvFile table(source, expected);
    std::vector<std::size_t> columns;
    for (const std::string& name : design.conditions) columns.push_back(table.require(name));
    std::map<std::string, std::size_t> phases;
    std::map<std::pair<std::size_t, std::string>, std::string> spellings;
    std::set<const Json*> shown;
    std::set<std::pair<std::string, std::string>> unlike;
    std::size_t rows = 0;
    table.each_row([&](const CsvFile::Row& row) {
        if (++rows > limits::trials_per_person)
            throw row.error(
                0, fmt::format("this is past the limit of {} trials a person", limits::trials_per_person));
        if (row.is_total())
            throw row.error(0, "this looks like a row of totals, and every row is a trial; remove it");
        const TrialFields fields(json, table, row);
        Trial trial = read_trial(fields, design);
        trial.row = rows;
        read_stimuli(fields, trial, shown);
        if (trial.scored && trial.stimuli.empty() && trial.correct.empty() && !shown.empty())
            throw row.error(
                0,
                R"(this row shows nothing and has no right answer; remove it, or if it is a pause, make its "scored" false)");
        for (const std::size_t column : columns) {
            const std::string& level = trial.levels.emplace_back(row.level(column));
            if (const std::string& first =
                    spellings.try_emplace({column, folded(level)}, level).first->second;
                first != level)
                unlike.emplace(first, level);
            if (trial.scored && trial.levels.back().empty())
                throw row.error(column,
                                fmt::format("'{}' is empty; a scored trial needs a level of each condition",
                                            table.header()[column]));
        }
        phase_of(fields, phases, design).trials.push_back(std::move(trial));
    });
    if (rows == 0) throw table.error("there are no trials under the header");
    for (const auto& [first, other] : unlike)
        notes.add({Severity::warning,
                   fmt::format("'{}' and '{}' differ only in case, and are two conditions", first, other),
                   source.name});
    if (table.titles() != 0)
        notes.add(
            {Severity::note,
             fmt::format("lines above the header are taken for titles, and not read ({})", table.titles()),
             source.name});
    for (const Json& stimulus : json.at("stimuli").elements())
        if (!shown.contains(&stimulus)) throw stimulus.error("this stimulus is empty in every trial");
}

} // namespace

std::size_t TrialsDesign::trial_count() const {
    std::size_t count = 0;
    for (const TrialPhase& phase : phases) count += phase.trials.size() * phase.blocks;
    return count;
}

TrialsDesign read_trials_design(const Json& json, InputFiles& files, const std::string& path,
                                Diagnostics& notes) {
    json.allow_keys({"trials", "conditions", "stimuli", "responses", "correct", "scored", "response_from_s",
                     "time_limit_s", "end_on_response", "feedback", "reward", "rest_s", "phase", "blocks",
                     "order", "by_block", "reset"});
    TrialsDesign design;
    if (const Json* value = json.find("conditions")) design.conditions = read_condition_names(*value);
    if (const Json* value = json.find("responses"))
        for (const Json& response : value->some_elements())
            design.responses.push_back(level_key(response.text()));
    if (const Json* value = json.find("by_block")) design.by_block = value->flag();
    if (const Json* value = json.find("reset")) design.reset = value->flag();
    for (const char* key : {"feedback", "reward"})
        if (const Json* value = json.find(key); value != nullptr && design.reset)
            throw value->error(fmt::format(R"("{}" can have no effect, since "reset" is true)", key));
    const SourceFile source = files.read(files.resolve(json.at("trials"), path));
    design.file = file_name(source.name);
    read_rows(json, source, design, notes);
    if (design.trial_count() > limits::trials_per_person)
        throw json.error(fmt::format("{} trials a person is past the limit of {}", design.trial_count(),
                                     limits::trials_per_person));
    return design;
}

} // namespace cogspan
