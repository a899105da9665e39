#include "lab/fit/sweep.hpp"

#include "lab/jobs/job.hpp"
#include "support/ranges.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

class SweepJob : public SearchJob {
public:
    SweepJob() : SearchJob("sweep", "Run an experiment over a grid or a sample of parameter values") {
        options.add("EXPERIMENT", path_, "FILE", "An experiment (.json) or a conditioning design").required =
            true;
        options
            .add("--vary", plan_.vary, "NAME=VALUES",
                 "NAME=LOW:HIGH:STEP, NAME=A,B,C, or NAME=LOW:HIGH to sample")
            .required = true;
        options.add_count("--samples", plan_.samples, "Sobol samples of the ranges that have no step");
        options.add_count("--subjects", plan_.subjects,
                          "Simulated people in each cell (default: the experiment's)");
    }

    std::string run_piece(const std::string& cell) override {
        return prepared().run_cell(std::stoull(cell), 1);
    }

private:
    const Sweep& prepared() {
        const std::lock_guard lock(preparing_);
        if (sweep_) return *sweep_;
        const auto study = open_study(path_);
        plan_.settings = earlier_estimates(0, study->name, study->model, plan_.warnings);
        append(plan_.settings, settings_);
        plan_.loss = loss_options();
        plan_.seed = seed_;
        plan_.jobs = jobs_.value_or(0);
        return sweep_.emplace(study, plan_);
    }

    JobResults work() override {
        const Sweep& sweep = prepared();
        OutputFolder* folder =
            open_folder(input_paths(files_read_), {"sweep.csv", "summary.csv", "sweep.json", "report.html"});
        const std::size_t cells = sweep.grid().size();
        Journal journal(out_ ? *out_ + "/sweep.journal" : "", sweep.identity(), cells);
        if (journal.finished() > 0)
            host.tell({{{Severity::note,
                         fmt::format("resuming, with {} of {} cells finished", journal.finished(), cells)}}});
        if (host.spread) {
            Progress progress(true, "Sweeping", cells - journal.finished());
            const auto keep = [&](std::size_t cell, const std::string& record) {
                journal.add(cell, record);
                progress.advance();
            };
            const auto request = [&](std::size_t cell) {
                return journal.has(cell) ? std::nullopt : std::optional(std::to_string(cell));
            };
            host.spread({cells, request, keep}, files_read_);
        }
        sweep.run(journal, true);

        JobResults results;
        const SweepResult swept = sweep.gather(journal, folder, host.wants_tables ? &results.csv : nullptr);
        host.tell(swept.warnings);
        commit();
        journal.remove();
        if (swept.best.rows() > 0) results.text = "The best cells:\n" + swept.best.text() + '\n';
        results.text += fmt::format("All {} cells are in sweep.csv.\n", cells);
        return results;
    }

    std::string path_;
    SweepOptions plan_;
    std::optional<Sweep> sweep_;
};

} // namespace

std::unique_ptr<Job> sweep_job() { return std::make_unique<SweepJob>(); }

} // namespace cogspan
