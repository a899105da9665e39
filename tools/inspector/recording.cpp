#include "inspector/recording.hpp"

#include "support/json_record.hpp"
#include "support/ranges.hpp"

#include <fmt/format.h>

namespace cogspan {
namespace {

bool same_numbers(std::span<const double> one, std::span<const double> other) {
    return std::ranges::equal(one, other,
                              [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); });
}

/// Whole numbers are mostly steps and times, which pack far better as differences.
std::string column_json(const Column& column) {
    constexpr const char* types[] = {"texts", "differences", "numbers"};
    std::string json = fmt::format(R"("{}":{{"{}":[)", column.name, types[static_cast<int>(column.type)]);
    double last = 0;
    for (double number : column.numbers) {
        if (std::isfinite(number) && column.type == Column::Type::integer)
            number -= std::exchange(last, number);
        if (std::isfinite(number))
            fmt::format_to(std::back_inserter(json), "{},", number);
        else
            json += std::isnan(number) ? "null," : number > 0 ? "1e999," : "-1e999,";
    }
    if (json.back() == ',') json.pop_back();
    return json + "]}";
}

std::string columns_json(std::span<const Column> columns) {
    return fmt::format("{{{}}}", fmt::join(collect(columns, column_json), ","));
}

std::string tables_json(const auto& tables) {
    const auto member = [](const auto& table) {
        return fmt::format(R"("{}":{})", table.first, table.second.json());
    };
    return fmt::format("{{{}}}", fmt::join(collect(tables, member), ","));
}

} // namespace

std::size_t Recording::Rows::add(Cells cells) {
    for (std::size_t i = 0; i < columns_.size(); ++i)
        columns_[i].numbers.push_back(
            recording_.encode(columns_[i], i < cells.size() ? std::data(cells)[i] : Cell()));
    recording_.numbers_ += columns_.size();
    return size() - 1;
}

void Recording::Rows::set(std::size_t row, std::string_view column, Cell cell) {
    Column& named = columns_.at(index_of(columns_, column, &Column::name));
    named.numbers[row] = recording_.encode(named, cell);
}

std::string Recording::Rows::json() const { return columns_json(columns_); }

Recording::Tracks::Id Recording::Tracks::find(std::initializer_list<std::string_view> key) {
    Key texts{};
    std::ranges::transform(key, texts.begin(),
                           [&](std::string_view part) { return recording_.intern(part); });
    const auto [found, is_new] = ids_.try_emplace(texts, tracks_.size());
    if (is_new) tracks_.push_back({texts});
    return found->second;
}

bool Recording::Tracks::set(Id id, Cells cells, std::optional<Time> at) {
    Track& track = tracks_[id];
    std::vector<double>& changes = track.changes;
    const std::size_t width = columns_.size();
    given_.assign(width, no_value);
    for (std::size_t i = 0; i < cells.size(); ++i)
        given_[i] = recording_.encode(columns_[i], std::data(cells)[i]);
    track.is_fresh = cells.size() != 0;
    if (track.is_fresh && !std::exchange(track.is_listed, true)) listed_.push_back(id);

    const auto holds_already = [&] {
        return changes.empty() ? cells.size() == 0 : same_numbers(given_, std::span(changes).last(width));
    };
    if (holds_already()) return false;
    const auto when = at ? static_cast<double>(*at) : static_cast<double>(recording_.step());
    recording_.numbers_ -= changes.size();
    if (!changes.empty() && changes[changes.size() - width - 1] == when)
        changes.resize(changes.size() - width - 1);
    if (!holds_already()) {
        changes.push_back(when);
        append(changes, given_);
    }
    recording_.numbers_ += changes.size();
    return true;
}

void Recording::Tracks::sweep(std::optional<Time> at) {
    std::erase_if(listed_, [&](Id id) {
        if (std::exchange(tracks_[id].is_fresh, false)) return false;
        set(id, {}, at);
        tracks_[id].is_listed = false;
        return true;
    });
}

void Recording::Tracks::clear(std::optional<Time> at) {
    for (const Id id : listed_) tracks_[id].is_fresh = false;
    sweep(at);
}

/// The changes stand track by track, and a key's `end` is the row after its last.
std::string Recording::Tracks::json() const {
    std::vector keys{text_column("first"), text_column("second"), text_column("third"),
                     integer_column("end")};
    std::vector changes{integer_column("at")};
    append(changes, columns_);
    for (const Track& track : tracks_) {
        for (std::size_t i = 0; i < track.changes.size(); ++i)
            changes[i % changes.size()].numbers.push_back(track.changes[i]);
        for (std::size_t i = 0; i < track.key.size(); ++i) keys[i].numbers.push_back(track.key[i]);
        keys.back().numbers.push_back(static_cast<double>(changes.front().numbers.size()));
    }
    return fmt::format(R"({{"keys":{},"changes":{}}})", columns_json(keys), columns_json(changes));
}

Recording::Recording()
    : steps_(rows("steps", {integer_column("at"), text_column("module"), text_column("event"),
                            text_column("detail"), text_column("role")})),
      lives_(rows("lives", {integer_column("step"), integer_column("offset")})) {}

Recording::Rows& Recording::rows(const std::string& name, const std::vector<Column>& columns) {
    return rows_.try_emplace(name, *this, columns).first->second;
}

Recording::Tracks& Recording::tracks(const std::string& name, const std::vector<Column>& columns) {
    return tracks_.try_emplace(name, *this, columns).first->second;
}

void Recording::begin_life(Time clock) {
    const bool is_first = step_count() == 0;
    offset_ = is_first ? 0 : on_axis(clock_) - clock;
    clock_ = clock;
    lives_.add({step_count(), offset_});
    add_step({"------", is_first ? "start" : "reset", "", "untraced"});
}

void Recording::add_step(const Step& step, bool is_aside) {
    const std::size_t row = steps_.add({on_axis(clock_), step.module, step.event, step.detail, step.role});
    if (!is_aside || !open_) open_ = row;
}

std::size_t Recording::step() {
    if (!open_) add_step(expected_);
    return open_.value_or(0);
}

std::uint32_t Recording::intern(std::string_view text) {
    if (const auto known = text_ids_.find(text); known != text_ids_.end()) return known->second;
    numbers_ += text.size() / sizeof(double) + 1;
    const auto id = static_cast<std::uint32_t>(texts_.size());
    text_ids_.emplace(texts_.emplace_back(text), id);
    return id;
}

double Recording::encode(const Column& column, Cell cell) {
    if (column.type == Column::Type::text) return intern(cell.text);
    if (column.type == Column::Type::integer) return cell.number;
    constexpr double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    return std::nearbyint(cell.number * scales[column.decimals]) / scales[column.decimals] + 0.0;
}

std::string Recording::json_members() const {
    return fmt::format(R"("texts":{},"rows":{},"tracks":{})", json_text(texts_), tables_json(rows_),
                       tables_json(tracks_));
}

std::string describe_cut(const Recording& recording, std::string_view remedy) {
    return fmt::format("the recording reached its limit of {} at {:.3f} s; {}",
                       recording.step_count() > limits::inspected_events
                           ? fmt::format("{} events", limits::inspected_events)
                           : fmt::format("{} numbers", limits::inspected_numbers),
                       to_seconds(recording.clock()), remedy);
}

} // namespace cogspan
