#include "lab/data/input_files.hpp"
#include "lab/fit/ranking.hpp"
#include "lab/jobs/job.hpp"
#include "lab/report/report.hpp"
#include "support/csv.hpp"
#include "support/paths.hpp"
#include "support/ranges.hpp"

#include <filesystem>

namespace cogspan {
namespace {

class CompareJob : public Job {
public:
    CompareJob() : Job("compare", "Rank fits of the same data, by what they held out and by AIC") {
        options.add("FITS", paths_, "DIR", "The folders of two or more fits, or their fit.json").required =
            true;
    }

private:
    JobResults work() override {
        if (paths_.size() < 2) throw UsageError("a comparison needs two fits or more");
        std::vector<SourceFile> files;
        std::vector<std::string> names;
        for (const std::string& path : paths_) {
            std::error_code unused;
            const std::string file =
                std::filesystem::is_directory(path, unused) ? normal_path(path + "/fit.json") : path;
            FileTexts texts = host.files;
            files.push_back(InputFiles(texts, host.tables).read(file));
            files_read_.merge(texts);
            // A fit goes by its folder's name, since all the files have the same.
            const std::string folder = std::filesystem::path(normal_path(file)).parent_path();
            names.push_back(shown_path(file_name(file) == "fit.json" && !folder.empty() ? folder : file));
        }
        const Ranking ranking = rank_fits(files, names);
        if (OutputFolder* folder = open_folder(input_paths(files_read_), {"ranking.csv", "report.html"})) {
            folder->write("ranking.csv", to_csv(ranking.table));
            Report report("Comparison of fits");
            report.warnings(ranking.warnings);
            report.paragraph(
                "Each gap is how much worse a fit is than the first, and has its standard error beside it.");
            report.table(ranking.table);
            report.list(ranking.verdicts);
            report.write(*folder);
        }
        host.tell(ranking.warnings);
        commit();
        JobResults results{ranking.table.text() + '\n', {{"ranking", ranking.table}}};
        for (const std::string& verdict : ranking.verdicts) results.text += verdict + '\n';
        return results;
    }

    std::vector<std::string> paths_;
};

} // namespace

std::unique_ptr<Job> compare_job() { return std::make_unique<CompareJob>(); }

} // namespace cogspan
