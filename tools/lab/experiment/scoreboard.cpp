#include "lab/experiment/scoreboard.hpp"

#include "lab/measures/comparison_report.hpp"
#include "support/csv.hpp"
#include "support/ranges.hpp"

#include <cmath>

namespace cogspan {

Scoreboard::Scoreboard(OutputFolder* folder) : folder_(folder) {
    if (folder_ != nullptr) folder_->supersede("experiments/");
}

void Scoreboard::add(std::span<const ModelRun> runs) {
    const Experiment& experiment = runs[0].experiment;
    const std::vector<Contender> contenders = contenders_of(runs);
    for (const Contender& contender : contenders) {
        std::vector<Comparison> pooled;
        for (const Comparison& comparison : contender.comparisons) {
            const auto same = std::ranges::find(pooled, comparison.measure, &Comparison::measure);
            if (same == pooled.end())
                pooled.push_back(comparison);
            else
                append(same->points, comparison.points);
        }
        for (Comparison& comparison : pooled)
            scores_.push_back({experiment.name, contender.name, std::move(comparison)});
    }
    if (folder_ == nullptr) return;

    jobs_ = runs[0].simulated.jobs;
    const std::vector<Diagnostic> warnings = results_warnings(runs);
    append(warnings_, warnings);
    const std::string place = "experiments/" + experiment.name + '/';
    write_tables(*folder_, place, runs);
    folder_->write(place + "run.json", run_record(runs, collect(warnings, shareable_text)));
    details_.heading(experiment.name + ": " + experiment.title);
    if (!experiment.description.empty()) details_.paragraph(experiment.description);
    report_comparison(details_, contenders, experiment.human);
    report_method(details_, runs);
}

Table Scoreboard::scores_table() const {
    Table table({text_column("experiment"), text_column("measure"), text_column("model"),
                 real_column("r_squared"), real_column("rmse"), integer_column("points")});
    for (const auto& [experiment, model, comparison] : scores_)
        table.add_row({experiment, comparison.measure->name, model, comparison.r_squared(), comparison.rmse(),
                       comparison.compared()});
    return table;
}

/// A model that lacks an RMSE in one experiment has no mean, since the others may be the easy ones.
Table Scoreboard::means_table() const {
    Table table({text_column("measure"), text_column("model"), integer_column("experiments"),
                 real_column("mean_rmse"), real_column("worst_rmse")});
    for (auto first = scores_.begin(); first != scores_.end(); ++first) {
        const auto alike = [&](const Score& score) {
            return score.comparison.measure == first->comparison.measure && score.model == first->model;
        };
        if (std::any_of(scores_.begin(), first, alike)) continue;
        std::size_t count = 0;
        double sum = 0, worst = 0;
        for (const Score& score : scores_) {
            if (!alike(score)) continue;
            ++count;
            sum += score.comparison.rmse();
            worst = std::max(worst, score.comparison.rmse());
        }
        table.add_row({first->comparison.measure->name, first->model, count, sum / static_cast<double>(count),
                       std::isnan(sum) ? no_value : worst});
    }
    return table;
}

std::string Scoreboard::finish() {
    const Table scores = scores_table(), means = means_table();
    if (folder_ != nullptr) {
        folder_->write("scoreboard.csv", to_csv(scores));
        Report report("Scoreboard", jobs_);
        report.paragraph("Each row takes all of an experiment's points on one measure, whatever their data "
                         "set or direction. In the means, every experiment has the same weight.");
        report.table(means);
        report.table(scores);
        report.warnings(warnings_);
        report.append(std::move(details_));
        report.write(*folder_);
    }
    return scores.rows() == 0 ? "None of these experiments has human data.\n"
                              : scores.text() + '\n' + means.text();
}

} // namespace cogspan
