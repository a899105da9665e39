#include "lab/fit/function_study.hpp"

#include "kernel/random.hpp"
#include "lab/data/data_file.hpp"
#include "lab/limits.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <mutex>

namespace cogspan {
namespace {

/// A measure that the user named. It is a mean in any unit, and shares its observations with no other.
struct NamedMeasure {
    explicit NamedMeasure(const std::string& given) : name(given), meaning("Mean " + given) {}
    NamedMeasure(const NamedMeasure&) = delete;
    NamedMeasure& operator=(const NamedMeasure&) = delete;

    std::string name;
    std::string meaning;
    Measure measure{.name = name,
                    .kind = MeasureKind::mean,
                    .label = name,
                    .meaning = meaning,
                    .observations = meaning,
                    .may_be_negative = true,
                    .position = "Position"};
};

using MeasureCell = std::pair<std::string, Levels>;
using CellTallies = std::map<MeasureCell, Tally>;

CellTallies tally_rows(const ExperimentFunction::Person& person) {
    CellTallies tallies;
    for (const auto& [measure, levels, value, n] : person.rows) {
        Tally& tally = tallies[{measure, collect(levels, level_spelling)}];
        if (n)
            tally = {tally.sum + *n * value, tally.count + *n, no_value};
        else
            tally.add(value);
    }
    return tallies;
}

std::string cell_in_words(const MeasureCell& cell, std::span<const std::string> conditions) {
    std::vector<std::string> places;
    for (std::size_t i = 0; i < conditions.size(); ++i)
        if (!cell.second[i].empty()) places.push_back(conditions[i] + '=' + cell.second[i]);
    return fmt::format("'{}'{}{}", cell.first, places.empty() ? "" : " at ", fmt::join(places, ", "));
}

void add_name(std::vector<std::string>& names, std::string_view name) {
    if (!name.empty() && !contains(names, name)) names.emplace_back(name);
}

/// Every column of a summary is a condition, unless the options give it another meaning or set it aside.
void add_names(ExperimentFunction::Names& names, const DataFile& file) {
    if (!file.has("measure"))
        throw file.csv().error("a function is compared with a summary, which has the columns 'measure' and "
                               "'value', and one for each condition");
    const std::size_t measure = file.require("measure");
    file.each_row([&](const CsvFile::Row& row) { add_name(names.measures, row.text(measure)); });
    std::vector<std::string> columns;
    for (std::size_t column = 0; column < file.csv().header().size(); ++column)
        if (file.is_spare(column)) columns.push_back(file.heading(column));
    for (const auto& [ours, theirs] : file.options().columns) columns.push_back(ours);
    for (const std::string& name : columns)
        if (!is_summary_column(column_key(name)) && file.has(name)) add_name(names.conditions, name);
}

class FunctionStudy : public Study {
public:
    FunctionStudy(ExperimentFunction function, ExperimentSource& source) : function_(std::move(function)) {
        name = model = function_.name;
        subjects = 100;
        is_opaque = true;

        // The data are read twice: for their names, and then as any task's are.
        InputFiles files(source.files, source.tables);
        TaskData task;
        for (const auto& renamed : {source.data.columns, source.data.constants})
            for (const auto& [ours, theirs] : renamed) task.columns.push_back(ours);
        for (const std::string& path : source.human) {
            OptionUse unused;
            add_names(names_, DataFile(files.read_data(path, source.data.encoding), source.data, {&task, 1},
                                       {}, unused, false));
        }
        for (const std::string& measure : names_.measures) task.measures.push_back(measure_named(measure));
        Diagnostics notes;
        human = read_given_human(source, {task}, files, names_.conditions, notes);
        warnings = notes.list();
        hashes = input_hashes(source.files);
        variant = content_hash(function_.code);
        for (const std::string& option : source.data.spelled()) variant += ' ' + option;
    }

    Outcome run(const Run& run) const override {
        if (run.subjects > limits::subjects)
            throw InputError(fmt::format("a run takes at most {} subjects", limits::subjects));
        TalliesByPerson tallies;
        for (std::size_t subject = 0; subject < run.subjects; ++subject) {
            // Small enough for any generator.
            const std::uint64_t own_seed = Random(run.seed).branch(subject).next() >> 33;
            const ExperimentFunction::Person person = function_.call(run.settings, own_seed, names_);
            const CellTallies cells = tally_rows(person);
            const std::lock_guard lock(mutex_);
            if (places_.empty()) take_design(person.conditions, cells);
            require_design(person.conditions, cells, own_seed);
            if (subject == 0) tallies = design_;
            TalliesByPerson::Person& own = tallies.people.emplace_back();
            for (const auto& [cell, tally] : cells) own.entries.push_back({places_.at(cell), tally});
        }
        return {tallies.summary(), {}, std::move(tallies)};
    }

    Quantity inspect(std::span<const Setting> settings, const std::string& parameter) const override {
        Quantity quantity;
        for (const Setting& setting : settings)
            if (setting.name == parameter) quantity.value = parse_number(setting.value);
        return quantity;
    }

private:
    const Measure* measure_named(const std::string& measure) const {
        return &measures_.try_emplace(measure, measure).first->second.measure;
    }

    void take_design(const std::vector<std::string>& conditions, const CellTallies& cells) const {
        std::vector<MeasureCell> order = collect(cells, [](const auto& entry) { return entry.first; });
        std::ranges::sort(order, [](const MeasureCell& a, const MeasureCell& b) {
            return a.first != b.first ? a.first < b.first : LevelOrder()(a.second, b.second);
        });
        design_ = {conditions};
        for (const MeasureCell& cell : order)
            design_.keys.push_back({measure_named(cell.first), cell.second});
        for (const HumanData& data : human) require_covered(data);
        for (const MeasureCell& cell : order) places_.emplace(cell, places_.size());
    }

    void require_covered(const HumanData& data) const {
        for (const std::string& condition : data.summary.conditions)
            if (!contains(design_.conditions, condition))
                throw InputError(data.file, fmt::format("the table of {0} lacks the column '{1}'; if that is "
                                                        "no condition, give columns={{'{1}': ''}}",
                                                        name, condition));
        std::vector<bool> covered(data.summary.rows.size());
        for (const Comparison& comparison : compare(design_.summary(), data.summary, data.name))
            for (const Comparison::Point& point : comparison.points) covered[point.row] = true;
        for (std::size_t i = 0; i < covered.size(); ++i)
            if (const SummaryRow& row = data.summary.rows[i]; !covered[i])
                throw InputError(
                    data.file,
                    fmt::format(
                        "the table of {} has no {}; return it, or leave those data out with where=", name,
                        cell_in_words({std::string(row.measure->name), row.levels},
                                      data.summary.conditions)));
    }

    void require_design(const std::vector<std::string>& conditions, const CellTallies& cells,
                        std::uint64_t own_seed) const {
        const auto refusal = [&](const std::string& difference) {
            return InputError(fmt::format("with the seed {}, the table of {} {}; every call must give the "
                                          "same measures in the same conditions",
                                          own_seed, name, difference));
        };
        if (conditions != design_.conditions)
            throw refusal(fmt::format("has the conditions [{}], but its first had [{}]",
                                      fmt::join(conditions, ", "), fmt::join(design_.conditions, ", ")));
        for (const auto& [cell, tally] : cells)
            if (!places_.contains(cell))
                throw refusal("has " + cell_in_words(cell, conditions) + ", which its first lacked");
        for (const auto& [cell, place] : places_)
            if (!cells.contains(cell))
                throw refusal("lacks " + cell_in_words(cell, conditions) + ", which its first had");
    }

    ExperimentFunction function_;
    ExperimentFunction::Names names_;
    mutable std::mutex mutex_; ///< for the rest, which the first call fills in
    mutable std::map<std::string, NamedMeasure> measures_;
    mutable TalliesByPerson design_;                    ///< with no people
    mutable std::map<MeasureCell, std::size_t> places_; ///< among its keys
};

} // namespace

std::shared_ptr<const Study> function_study(ExperimentFunction function, ExperimentSource& source) {
    return std::make_shared<FunctionStudy>(std::move(function), source);
}

} // namespace cogspan
