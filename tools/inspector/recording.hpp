#pragma once

#include "kernel/time.hpp"
#include "support/diagnostics.hpp"
#include "support/table.hpp"

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

namespace cogspan {

namespace limits {
constexpr std::size_t inspected_events = 500'000;
constexpr std::size_t inspected_numbers = 25'000'000; ///< with eight bytes of text counted as one
constexpr std::size_t inspected_chunks = 100'000;
constexpr std::size_t inspected_contenders = 20; ///< in one conflict resolution
constexpr std::size_t inspected_links = 300'000;
} // namespace limits

/// What the inspector's page shows: a list of steps, and tables that refer to those by number. page/data.js
/// reads it.
class Recording {
public:
    using Cells = std::initializer_list<Cell>;

    /// Things that happened. A number is rounded to its column's decimals.
    class Rows {
    public:
        Rows(Recording& recording, std::vector<Column> columns)
            : recording_(recording), columns_(std::move(columns)) {}

        std::size_t size() const { return columns_.front().numbers.size(); }
        /// Returns the row. Cells that are left off its end are empty.
        std::size_t add(Cells cells);
        void set(std::size_t row, std::string_view column, Cell cell);
        std::string json() const;

    private:
        Recording& recording_;
        std::vector<Column> columns_;
    };

    /// Things that have a value for a while, such as slots. Only changes are kept.
    class Tracks {
    public:
        using Id = std::size_t;

        Tracks(Recording& recording, std::vector<Column> columns)
            : recording_(recording), columns_(std::move(columns)) {}

        /// The track with this key, of up to three parts. A new one has no value.
        Id find(std::initializer_list<std::string_view> key);
        /// From the present step on, or from the step or the time `at`. No cells mean no value. True if that
        /// is a change.
        bool set(Id track, Cells cells, std::optional<Time> at = {});
        /// Takes the value from each track that has not been set since the last sweep.
        void sweep(std::optional<Time> at = {});
        /// Takes it from all of them.
        void clear(std::optional<Time> at = {});
        std::string json() const;

    private:
        using Key = std::array<std::uint32_t, 3>;
        struct Track {
            Key key;
            std::vector<double> changes; ///< each is its step or time, and then its cells
            bool is_listed = false, is_fresh = false;
        };

        Recording& recording_;
        std::vector<Column> columns_;
        std::vector<Track> tracks_;
        std::map<Key, Id> ids_;
        std::vector<Id> listed_; ///< all that may have a value
        std::vector<double> given_;
    };

    /// A line of the page's trace. The texts must last until the step is added.
    struct Step {
        std::string_view module, event, detail;
        /// "failure", "warning" or "output"; or "untraced" if the text trace has no such line.
        std::string_view role;
    };

    Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    /// Each makes the table when it is first asked for.
    Rows& rows(const std::string& name, const std::vector<Column>& columns);
    Tracks& tracks(const std::string& name, const std::vector<Column>& columns);

    /// The page's axis of time goes on through a reset, which takes the model's clock back.
    void begin_life(Time clock);
    void move_clock(Time clock) { clock_ = clock; }
    Time clock() const { return clock_; }
    Time on_axis(Time clock) const { return clock + offset_; }

    /// Changes belong to this step from now on, unless it is an aside to one that is open.
    void add_step(const Step& step, bool is_aside = false);
    void close_step() { open_.reset(); }
    bool has_open_step() const { return open_.has_value(); }
    /// Names the step that a change will add if none is open, as when a task sets a buffer.
    void expect(std::string_view module, std::string_view event, std::string_view detail = {}) {
        expected_ = {module, event, detail, "untraced"};
    }
    /// The one that a change now belongs to.
    std::size_t step();
    std::size_t step_count() const { return steps_.size(); }

    /// Its Recorder then ends.
    bool is_over_limit() const {
        return step_count() > limits::inspected_events || numbers_ > limits::inspected_numbers;
    }

    std::string model_name;
    /// What it takes to repeat the run, without the user's folders.
    std::string description;
    std::vector<Diagnostic> warnings;
    Table bold; ///< of bold_response(), or empty

    /// The members "texts", "rows" and "tracks" of a JSON object.
    std::string json_members() const;

private:
    std::uint32_t intern(std::string_view text);
    double encode(const Column& column, Cell cell);

    std::deque<std::string> texts_{""};
    std::unordered_map<std::string_view, std::uint32_t> text_ids_{{"", 0}};
    std::map<std::string, Rows> rows_;
    std::map<std::string, Tracks> tracks_;
    Rows &steps_, &lives_;
    std::size_t numbers_ = 0;

    Time clock_ = 0, offset_ = 0;
    std::optional<std::size_t> open_;
    Step expected_;
};

/// For one that reached its limit: says when, and then the `remedy`.
std::string describe_cut(const Recording& recording, std::string_view remedy);

} // namespace cogspan
