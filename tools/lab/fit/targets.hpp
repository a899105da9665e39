#pragma once

#include "lab/fit/portion.hpp"
#include "lab/fit/selection.hpp"
#include "lab/search/problem.hpp"

namespace cogspan {

/// The human figures that some studies can predict, as one list. The studies must outlive it.
class Targets {
public:
    /// `pilots` has a run of each study, which shows what its design covers. Without a `portion`, the figures
    /// are those of all the data. A few figures say little of their own variances, so those of the `whole`
    /// are used if it is given.
    Targets(const Studies& studies, std::span<const Summary> pilots, const LossOptions& loss,
            const Portion& portion = {}, const Targets* whole = nullptr);

    const Objective& objective() const { return objective_.value(); }
    std::size_t size(std::size_t study) const;
    /// On the figures that are left out, so that no observation counts twice.
    const std::vector<Diagnostic>& notes() const { return notes_; }

    /// The same for two fits only if they score the same figures in the same way, in any order.
    std::string fingerprint() const;
    /// The same for two fits only if each figure is in the same place too.
    std::string layout() const;
    /// A file of which both have the same rows, from the same people, if there is one.
    const HumanData* overlap(const Targets& other) const;

    /// Appends those of one study.
    void predict(std::size_t study, const Summary& model, Predictions& predictions) const;
    /// On every measure that the portion has, fitted or not.
    std::vector<Comparison> comparisons(std::size_t study, const Summary& model) const;

    /// For the figures that come from several people's trials. People are left out one at a time, or in
    /// `most_groups` groups if there are more.
    std::vector<PeopleSample> people(std::size_t most_groups) const;

private:
    struct Figure {
        std::size_t row = 0; ///< of the summary
        /// The figure before it among those that divide the same cases. A multinomial is a chain of
        /// binomials, so it is fitted as a share of the cases that those leave.
        std::optional<std::size_t> after;
    };
    struct DataSet {
        std::size_t study = 0;
        const HumanData* data = nullptr;
        Summary summary;
        std::vector<std::size_t> people;
        std::size_t first = 0; ///< in the list of figures
        std::vector<Figure> figures;

        /// From a value and a number of cases for each row of the summary, those of the figures.
        Predictions fitted(const Predictions& by_row) const;
    };
    struct Builder;

    void lend_variances(const DataSet& part, std::span<Observation> figures) const;
    /// `groups` has the data set's people in each of the sample's groups.
    void add_to_sample(const DataSet& set, std::span<const std::vector<std::size_t>> groups,
                       PeopleSample& sample) const;

    std::vector<DataSet> data_sets_;
    std::vector<Diagnostic> notes_;
    Criterion criterion_;
    std::optional<Objective> objective_;
};

} // namespace cogspan
