#pragma once

#include "lab/report/figure_style.hpp"
#include "support/diagnostics.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

/// A command's --out. Files wait in a hidden folder inside it until commit(), so bad input, a full disk or a
/// kill leaves the old results or the new, whole. A file that we did not write is never deleted or
/// overwritten, nor are the results of another command. Every failure is an InputError.
class OutputFolder {
public:
    /// Lists the files that we wrote, with their hashes: all others are the user's.
    static constexpr const char* ledger_name = ".cogspan-files";

    /// Open it before the work starts: a folder that cannot be written is refused here. A result never
    /// replaces one of `inputs`.
    explicit OutputFolder(std::string path, std::vector<std::string> inputs = {}, FigureStyle style = {});
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    /// Discards what was not committed, and the folder too if it is new and empty.
    ~OutputFolder();

    const std::string& path() const { return path_; }
    const FigureStyle& figure_style() const { return figure_style_; }

    /// Refuses now what write() or commit() would refuse once the work is done.
    void expect(const std::vector<std::string>& names) const;
    /// An earlier run's files whose names start so go at the commit, even if this run has none such.
    void supersede(std::string prefix) { superseded_.push_back(std::move(prefix)); }

    /// `name` is relative, such as "summary.csv" or "figures/span.svg". A second call with the same name
    /// appends, so a large table need not be held in memory.
    void write(const std::string& name, std::string_view contents);
    /// Something to tell the user once the results are in place.
    void note(Diagnostic diagnostic) { notes_.push_back(std::move(diagnostic)); }

    /// Puts the files in place, removes those that are superseded, and returns the notes.
    [[nodiscard]] std::vector<Diagnostic> commit();

private:
    void make_staging();
    void discard();
    void check_place(const std::string& name) const;
    void check_owner(const std::vector<std::string>& names) const;
    bool is_input(const std::string& name) const;
    std::string spare_name(const std::string& name) const;

    std::string path_;
    std::vector<std::string> inputs_;
    FigureStyle figure_style_;
    std::string staging_;
    std::vector<std::string> created_; ///< folders that did not exist, the innermost first
    std::vector<std::string> names_;
    std::vector<std::string> superseded_{"figures/"};
    std::vector<Diagnostic> notes_;
    int lock_ = -1; ///< held on the staging folder, which tells it from one that a killed run left
};

} // namespace cogspan
