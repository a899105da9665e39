#pragma once

#include <cstddef>
#include <cstdint>

/// The engine's hard limits. docs/look-up/limits.md lists them with the others.
namespace cogspan::limits {

constexpr std::size_t file_bytes = std::size_t{256} << 20;
constexpr std::size_t nesting = 200;
constexpr std::size_t nested_commands = 50;    ///< each called from within the one before
constexpr std::size_t json_values = 1'000'000; ///< in a file that a person writes
constexpr std::size_t forms = 30'000'000;
constexpr std::size_t production_items = 5000;
constexpr std::size_t knowledge_rows = 100'000;
constexpr std::size_t knowledge_columns = 100;
constexpr std::size_t knowledge_cell_bytes = 1000;
constexpr std::size_t diagnostics = 100;
constexpr std::size_t string_bytes = 1 << 20;
constexpr std::int64_t events_per_instant = 1'000'000;
constexpr std::int64_t references = 10'000'000;        ///< given to one chunk by a model file
constexpr std::uint64_t skipped_draws = 2'000'000'000; ///< by :seed or a saved state, under :rng mt19937
constexpr double seconds = 1e12;                       ///< of simulated time

} // namespace cogspan::limits
