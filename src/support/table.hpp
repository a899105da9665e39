#pragma once

#include "support/text.hpp"

#include <cmath>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cogspan {

/// A number that is not there. Tables show it as an empty cell, and figures leave it out.
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// A number or a text on its way into a Table. It does not own the text.
struct Cell {
    Cell() = default;
    template <class Number>
    requires std::integral<Number> || std::floating_point<Number> Cell(Number value)
        : number(static_cast<double>(value)) {}
    Cell(std::string_view value) : text(value) {}
    Cell(const std::string& value) : text(value) {}
    Cell(const char* value) : text(value) {}

    double number = no_value;
    std::string_view text;
};

struct Column {
    enum class Type { text, integer, real };

    std::string name;
    Type type = Type::text;
    int decimals = 3;               ///< of a real, on a terminal and in a report
    std::vector<double> numbers;    ///< of an integer or a real column
    std::vector<std::string> texts; ///< of a text column

    /// As people read it: rounded, and empty for no_value.
    std::string shown(std::size_t row) const;
};

inline Column text_column(std::string name) { return {std::move(name), Column::Type::text}; }
inline Column integer_column(std::string name) { return {std::move(name), Column::Type::integer}; }
inline Column real_column(std::string name, int decimals = 3) {
    return {std::move(name), Column::Type::real, decimals};
}

class Table {
public:
    Table() = default;
    explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

    void reserve(std::size_t rows);
    /// A cell for each column, of the column's type or empty; anything else throws std::logic_error.
    void add_row(std::span<const Cell> cells);
    void add_row(std::initializer_list<Cell> cells) { add_row(std::span(cells.begin(), cells.size())); }
    /// One that has a value for each row.
    void add_column(Column column);
    /// The rows of a table with the same columns.
    void append(const Table& other);

    Table without_rows() const;
    std::size_t rows() const { return rows_; }
    const std::vector<Column>& columns() const { return columns_; }
    /// Throws std::logic_error if there is none of that name.
    const Column& column(std::string_view name) const;
    Cell cell(std::size_t row, std::size_t column) const;

    /// Aligned for a terminal, with a final newline.
    std::string text() const;

private:
    std::vector<Column> columns_;
    std::size_t rows_ = 0;
};

} // namespace cogspan
