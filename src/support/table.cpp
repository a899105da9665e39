#include "support/table.hpp"

#include "support/ranges.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <stdexcept>

namespace cogspan {
std::string Column::shown(std::size_t row) const {
    if (type == Type::text) return texts[row];
    if (std::isnan(numbers[row])) return {};
    return fmt::format("{:.{}f}", numbers[row], type == Type::integer ? 0 : decimals);
}

Table Table::without_rows() const {
    std::vector<Column> columns = collect(columns_, [](const Column& column) {
        return Column{column.name, column.type, column.decimals};
    });
    return Table(columns);
}

void Table::reserve(std::size_t rows) {
    for (Column& column : columns_) {
        if (column.type == Column::Type::text)
            column.texts.reserve(rows);
        else
            column.numbers.reserve(rows);
    }
}

void Table::add_row(std::span<const Cell> cells) {
    if (cells.size() != columns_.size()) throw std::logic_error("a row does not fit its table");
    for (std::size_t i = 0; i < cells.size(); ++i) {
        Column& column = columns_[i];
        const bool is_text = column.type == Column::Type::text;
        if (is_text ? !std::isnan(cells[i].number) : !cells[i].text.empty())
            throw std::logic_error("a cell is not of the type of column " + column.name);
        if (is_text)
            column.texts.emplace_back(cells[i].text);
        else
            column.numbers.push_back(cells[i].number);
    }
    ++rows_;
}

void Table::add_column(Column column) {
    if (column.numbers.size() + column.texts.size() != rows_)
        throw std::logic_error("a column does not fit its table");
    columns_.push_back(std::move(column));
}

void Table::append(const Table& other) {
    if (!std::ranges::equal(columns_, other.columns_, {}, &Column::type, &Column::type))
        throw std::logic_error("two tables have different columns");
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        Column& to = columns_[i];
        const Column& from = other.columns_[i];
        to.numbers.insert(to.numbers.end(), from.numbers.begin(), from.numbers.end());
        to.texts.insert(to.texts.end(), from.texts.begin(), from.texts.end());
    }
    rows_ += other.rows_;
}

const Column& Table::column(std::string_view name) const {
    const auto found = std::ranges::find(columns_, name, &Column::name);
    if (found == columns_.end()) throw std::logic_error(fmt::format("a table has no column {}", name));
    return *found;
}

Cell Table::cell(std::size_t row, std::size_t column) const {
    const Column& from = columns_[column];
    return from.type == Column::Type::text ? Cell(from.texts[row]) : Cell(from.numbers[row]);
}

std::string Table::text() const {
    std::vector<std::string> lines(rows_ + 1);
    for (const Column& column : columns_) {
        std::vector<std::string> cells{printable(column.name)};
        for (std::size_t row = 0; row < rows_; ++row) cells.push_back(printable(column.shown(row)));
        const std::size_t width = character_count(std::ranges::max(cells, {}, character_count));
        for (std::size_t row = 0; row < cells.size(); ++row) {
            const std::string padding(width - character_count(cells[row]), ' ');
            lines[row] += column.type == Column::Type::text ? cells[row] + padding : padding + cells[row];
            lines[row] += "  ";
        }
    }
    std::string text;
    for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return text;
}

} // namespace cogspan
