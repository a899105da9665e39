#include "lab/jobs/job.hpp"

#include "lab/fit/estimates.hpp"
#include "support/ranges.hpp"
#include "support/text.hpp"

namespace cogspan {

Job::Job(std::string name, std::string help) : name(std::move(name)), help(std::move(help)) {
    options.add({"--out", "DIR", "Folder for the results", [this](const std::string& path) { out_ = path; }})
        .required = true;
    options
        .add_number("--figure-width", figure_width_, "MM", {60, 400},
                    "Of the figures, from 60 to 400 millimetres (default: 180)")
        .group = "Figures";
    const auto take_label = [this](const std::string& text) {
        if (text.find('=', 1) == std::string::npos)
            throw UsageError("--label must be OLD=NEW, not '" + printable(text) + "'");
        labels_.push_back(text);
    };
    options.add({"--label", "OLD=NEW", "Replace a label, title, category or legend entry", take_label, true})
        .group = "Figures";
}

JobResults Job::run() try { return work(); } catch (...) {
    folder_.reset();
    throw;
}

void Job::add_data_options() {
    options.add("--human", human_, "FILE",
                "Trials, a folder of them or a summary to compare with, in place of an experiment's");
    const std::size_t first = options.list.size();
    const auto add_each = [&](const char* name, const char* form, const char* help,
                              void (DataOptions::*take)(const std::string&)) {
        options.add({name, form, help, std::bind_front(take, &data), true});
    };
    add_each("--column", "NAME=YOURS", "Your name for a column, such as subject=ID",
             &DataOptions::add_column);
    add_each("--where", "COLUMN=VALUE", "Read only these rows; COLUMN!=VALUE leaves rows out",
             &DataOptions::add_filter);
    add_each("--recode", "COLUMN:FROM=TO", "Replace a value, or an item in a sequence",
             &DataOptions::add_recoding);
    add_each("--constant", "COLUMN=VALUE", "A column that the files lack, such as direction=backward",
             &DataOptions::add_constant);
    options.add_choice("--task", data.task, {"serial-recall", "free-recall"},
                       "Whether the lists were to be recalled in order, or in any order");
    options.add_choice("--times", data.times, {"gaps", "from-cue"},
                       "Whether a list's times run from the response before, or from the cue");
    options.add("--separator", data.separator, "TEXT", "Between cells, if not a comma, a semicolon or a tab");
    options.add("--encoding", data.encoding, "NAME",
                "Of the files, if not UTF-8: windows-1252, utf-16 and so on");
    options.add_flag("--same-people", data.same_people, "A subject's name means one person in all the files");
    for (std::size_t i = first; i < options.list.size(); ++i) options.list[i].group = "Reading data";
}

void Job::add_run_options(bool fit_for_each_model) {
    options.add("--parameters", fits_, "FILE", "Take parameters from the fit.json of an earlier fit")
        .repeatable = fit_for_each_model;
    options.add_settings(settings_);
    options.add_seed(seed_);
    options.add_count("--jobs", jobs_, "Threads to use (default: all cores)");
}

OutputFolder* Job::open_folder(std::vector<std::string> inputs, const std::vector<std::string>& results) {
    if (!out_) return nullptr;
    append(inputs, fits_);
    const FigureStyle style{figure_width_.value(), labels_};
    folder_.emplace(*out_, std::move(inputs), style).expect(results);
    return &*folder_;
}

void Job::commit() {
    if (folder_) host.tell(folder_->commit());
}

std::vector<Setting> Job::earlier_estimates(std::size_t index, const std::string& experiment,
                                            const std::string& model, std::vector<Diagnostic>& warnings) {
    if (fits_.empty()) return {};
    FileTexts texts = host.files;
    const SourceFile fit = InputFiles(texts, host.tables).read(fits_[index % fits_.size()]);
    files_read_.merge(texts);
    return read_estimates(fit, experiment, model, warnings);
}

SearchJob::SearchJob(std::string name, std::string help) : Job(std::move(name), std::move(help)) {
    options.add("--model", model_, "FILE", "A model in place of the experiment's");
    options.add("--learner", learner_, "NAME", "For a conditioning design (default: attention-network)");
    options.add_choice("--objective", objective_, criterion_names(), "How misses are scored");
    options.add(
        "--measure", measures_, "SELECTOR",
        "Score only this measure, data set, direction or experiment; join several names with / to narrow it");
    options.add("--weight", weights_, "SELECTOR=W", "Multiply the loss of what it selects");
    add_run_options();
    add_data_options();
}

std::shared_ptr<const Study> SearchJob::open_study(const std::string& path) {
    ExperimentSource given = source(path, model_);
    if (host.experiment || !lower_case(path).ends_with(".json")) {
        auto study =
            host.experiment ? function_study(*host.experiment, given) : conditioning_study(given, learner_);
        files_read_.merge(given.files);
        return study;
    }
    if (!learner_.empty()) throw InputError("a learner is for a conditioning design, not for an experiment");
    Experiment experiment = load_experiment(std::move(given));
    files_read_.insert(experiment.source.files.begin(), experiment.source.files.end());
    return experiment_study(std::move(experiment), host.catalogue, host.prepare);
}

} // namespace cogspan
