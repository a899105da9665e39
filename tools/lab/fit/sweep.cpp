#include "lab/fit/sweep.hpp"

#include "lab/fit/sweep_overview.hpp"
#include "lab/measures/comparison_report.hpp"
#include "lab/run/parallel.hpp"
#include "support/csv.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numbers>

namespace cogspan {
namespace {

std::vector<std::string> values_to_check(const Grid::Dimension& dimension) {
    switch (dimension.kind) {
    case Grid::Dimension::Kind::listed: return dimension.words;
    case Grid::Dimension::Kind::stepped:
        return {dimension.level(0), dimension.level(dimension.levels > 1 ? 1 : 0),
                dimension.level(dimension.levels - 1)};
    default: return {dimension.sample(1e-9), dimension.sample(std::numbers::inv_pi), dimension.sample(1)};
    }
}

/// The mean of the rows for each measure and `condition(row)`, in order of appearance.
template <class Condition>
std::vector<CellMean> means_by(const Summary& summary, Condition condition) {
    std::vector<CellMean> means;
    std::vector<double> counts;
    std::map<std::pair<std::string, std::string>, std::size_t> places;
    for (const SummaryRow& row : summary.rows) {
        // Shares add up to 1, so their mean says nothing.
        if (!std::isfinite(row.value) || row.measure->kind == MeasureKind::share) continue;
        const auto [place, added] =
            places.try_emplace({std::string(row.measure->name), condition(row)}, means.size());
        if (added)
            means.push_back({place->first.first, std::string(row.measure->label), place->first.second});
        counts.resize(means.size());
        CellMean& mean = means[place->second];
        const double count = ++counts[place->second];
        mean.value += (row.value - mean.value) / count;
        mean.se += ((std::isnan(row.se) ? 0 : row.se) - mean.se) / count;
    }
    return means;
}

std::string conditions_in_words(const SummaryRow& row) {
    std::string words;
    for (const std::string& level : row.levels)
        if (!level.empty() && !parse_number(level)) words += (words.empty() ? "" : " ") + level;
    return words;
}

/// A row for each comparison, and one for each measure and direction that has none.
Table cell_scores(const Contender& model, double loss) {
    const Summary& summary = model.summary;
    Table table({real_column("loss"), text_column("measure"), text_column("direction"), real_column("mean"),
                 text_column("data_set"), integer_column("points"), real_column("r_squared"),
                 real_column("rmse"), real_column("accuracy")});
    const std::size_t direction = index_of(summary.conditions, "direction");
    const std::vector<CellMean> means = means_by(summary, [&](const SummaryRow& row) {
        return direction < row.levels.size() ? row.levels[direction] : "";
    });
    std::vector<bool> compared(means.size());
    for (const Comparison& comparison : model.comparisons) {
        const auto mean = std::ranges::find_if(means, [&](const CellMean& known) {
            return known.measure == comparison.measure->name && known.condition == comparison.direction;
        });
        if (mean != means.end()) compared[mean - means.begin()] = true;
        table.add_row({loss, comparison.measure->name, comparison.direction,
                       mean != means.end() ? mean->value : no_value, comparison.data_set,
                       comparison.compared(), comparison.r_squared(), comparison.rmse(),
                       comparison.model_accuracy()});
    }
    for (std::size_t i = 0; i < means.size(); ++i)
        if (!compared[i])
            table.add_row({loss, means[i].measure, means[i].condition, means[i].value, {}, {}, {}, {}, {}});
    return table;
}

/// The header and the rows of `table`, each after the cell's number and parameters.
std::string cell_csv(const Grid& grid, std::size_t cell, const Table& table) {
    std::vector<Column> columns = cell_columns(grid);
    for (const Column& column : table.columns()) columns.push_back({column.name, column.type});
    Table whole(columns);
    const std::vector<Setting> settings = grid.settings(cell);
    const std::vector<Cell> first = cell_values(grid, cell, settings);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        std::vector<Cell> values = first;
        for (std::size_t c = 0; c < table.columns().size(); ++c) values.push_back(table.cell(row, c));
        whole.add_row(values);
    }
    return (cell == 0 ? csv_header(whole) : "") + csv_rows(whole);
}

struct CellRecord {
    double loss = no_value;
    std::string scores;
    std::string summary;
    std::vector<CellMean> means;
    std::vector<Diagnostic> warnings;
};

/// The text is in the journal's hands between two runs.
CellRecord read_record(const std::string& text, const std::string& folder) try {
    const SourceFile source{"", text};
    const Json json = Json::parse(source, Json::Author::cogspan);
    CellRecord record;
    record.loss = json.at("loss").number_or_none();
    record.scores = json.at("sweep.csv").text();
    record.summary = json.at("summary.csv").text();
    for (const Json& fields : json.at("means").elements()) {
        CellMean& mean = record.means.emplace_back();
        mean.measure = fields.at("measure").text();
        mean.label = fields.at("label").text();
        mean.condition = fields.at("condition").text();
        mean.value = fields.at("value").number_or_none();
        mean.se = fields.at("se").number_or_none();
    }
    for (const Json& fields : json.at("warnings").elements()) {
        Diagnostic& warning = record.warnings.emplace_back();
        warning.severity = fields.at("is_note").flag() ? Severity::note : Severity::warning;
        warning.message = fields.at("message").text();
        warning.file = fields.at("file").text();
        warning.line = fields.at("line").count(0, SIZE_MAX);
        warning.column = fields.at("column").count(0, SIZE_MAX);
        warning.quote = fields.at("quote").text();
        warning.subject = fields.at("subject").text();
    }
    return record;
} catch (const InputError&) {
    throw InputError(folder, "its sweep.journal is damaged; remove that file to start anew");
}

} // namespace

Sweep::Sweep(std::shared_ptr<const Study> study, SweepOptions options)
    : study_(std::move(study)), options_(std::move(options)), grid_(options_.vary, options_.samples) {
    for (const Grid::Dimension& dimension : grid_.dimensions()) {
        std::string unit;
        for (const std::string& value : values_to_check(dimension)) {
            std::vector<Setting> settings = options_.settings;
            append(settings, grid_.settings(0));
            settings.push_back({dimension.name, value});
            unit = study_->inspect(settings, dimension.name).unit;
        }
        labels_.push_back(dimension.name + (unit.empty() ? "" : " (" + unit + ")"));
    }
    if (!study_->is_opaque) return;
    const Study::Run pilot{options_.settings, base_run().seed, 1};
    pilot_ = to_csv(run_varied(*study_, pilot, grid_.settings(0)).summary.table());
}

Study::Run Sweep::base_run() const {
    return {options_.settings, options_.seed.value_or(study_->seed),
            options_.subjects.value_or(study_->subjects)};
}

/// All that the results depend on, as JSON. The inputs' paths are not among that.
JsonRecord Sweep::description() const {
    JsonRecord object{{"experiment", study_->name},
                      {"variant", study_->variant},
                      {"vary", options_.vary},
                      {"samples", options_.samples.value_or(0)},
                      {"cells", grid_.size()},
                      {"settings", JsonRecord::object()},
                      {"seed", base_run().seed},
                      {"subjects", base_run().subjects},
                      {"objective", criterion_names()[static_cast<int>(options_.loss.criterion)]},
                      {"measures", options_.loss.measures},
                      {"weights", options_.loss.weights}};
    for (const Setting& setting : options_.settings) object["settings"][setting.name] = setting.value;
    std::multimap<std::string, std::string> inputs;
    for (const auto& [path, hash] : study_->hashes) inputs.emplace(hash, file_name(path));
    for (const auto& [hash, name] : inputs) object["inputs"].push_back({{"file", name}, {"hash", hash}});
    return object;
}

std::string Sweep::identity() const { return content_hash(record_text(description()) + pilot_); }

std::string Sweep::run_cell(std::size_t cell, std::size_t jobs) const {
    Study::Run run = base_run();
    run.jobs = jobs;
    Study::Outcome outcome = run_varied(*study_, run, grid_.settings(cell));
    const Contender model("model", outcome.summary, study_->human);
    merge_warnings(outcome.warnings, comparison_warnings({&model, 1}, study_->human));
    const Targets targets({study_}, {&outcome.summary, 1}, options_.loss);
    merge_warnings(outcome.warnings, targets.notes());
    Predictions predictions;
    targets.predict(0, outcome.summary, predictions);
    const double loss = predictions.values.empty() ? no_value : targets.objective().loss(predictions.values);

    JsonRecord record{{"loss", loss},
                      {"sweep.csv", cell_csv(grid_, cell, cell_scores(model, loss))},
                      {"summary.csv", cell_csv(grid_, cell, outcome.summary.table())},
                      {"means", JsonRecord::array()},
                      {"warnings", JsonRecord::array()}};
    for (const CellMean& mean : means_by(outcome.summary, conditions_in_words))
        record["means"].push_back({{"measure", mean.measure},
                                   {"label", mean.label},
                                   {"condition", mean.condition},
                                   {"value", mean.value},
                                   {"se", mean.se}});
    for (const Diagnostic& note : outcome.warnings)
        record["warnings"].push_back({{"is_note", note.severity == Severity::note},
                                      {"message", note.message},
                                      {"file", shown_path(note.file)},
                                      {"line", note.line},
                                      {"column", note.column},
                                      {"quote", note.quote},
                                      {"subject", note.subject}});
    return json_text(record);
}

void Sweep::run(Journal& journal, bool show_progress) const {
    const std::size_t pending = grid_.size() - journal.finished();
    Progress progress(show_progress, "Sweeping", pending);
    // With fewer cells than cores, it is the people of each cell that are spread over them.
    const bool few = pending < worker_count(Grid::most_cells, options_.jobs);
    parallel_for(grid_.size(), few ? 1 : options_.jobs, [&](std::size_t cell, std::size_t) {
        if (journal.has(cell)) return;
        journal.add(cell, run_cell(cell, few ? options_.jobs : 1));
        progress.advance();
    });
}

SweepResult Sweep::gather(const Journal& journal, OutputFolder* folder, std::string* table) const {
    SweepOverview overview(grid_, labels_);
    std::vector<Diagnostic> warnings = options_.warnings;
    append(warnings, study_->warnings);
    for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
        InterruptWatch::poll();
        const CellRecord record = read_record(journal.read(cell), folder != nullptr ? folder->path() : "");
        if (table != nullptr) *table += record.scores;
        if (folder != nullptr) {
            folder->write("sweep.csv", record.scores);
            folder->write("summary.csv", record.summary);
        }
        overview.add(cell, record.loss, record.means);
        merge_warnings(warnings, record.warnings);
    }

    if (folder == nullptr) return {overview.best(), warnings};

    Report report("Sweep of " + study_->name, options_.jobs);
    report.warnings(warnings);
    report.paragraph(
        fmt::format("Cells: {}. Simulated subjects in each: {}, all from seed {}. The loss is that of the {} "
                    "objective. Every cell is in sweep.csv, and its measures are in summary.csv.",
                    grid_.size(), base_run().subjects, base_run().seed,
                    criterion_names()[static_cast<int>(options_.loss.criterion)]));
    report.list(options_.vary);
    overview.report(report);
    JsonRecord record = description();
    record["warnings"] = report.write(*folder);
    folder->write("sweep.json", record_text(record));
    return {overview.best(), warnings};
}

} // namespace cogspan
