#pragma once

#include "lab/data/data_file.hpp"

/// Rows that would be scored as the experiment's trials, but may be something else.
namespace cogspan {

/// Refuses a log of events, whose other rows would be trials with no response. `response` is the column that
/// `is_answered` looks at.
void refuse_event_rows(const DataFile& file, std::size_t response, const DataFile::RowTest& is_answered);

/// Gorilla gives every event and every attempt a response and a Correct, so only its own columns tell them
/// from trials.
void refuse_gorilla_events(const DataFile& file);

void refuse_practice_rows(const DataFile& file);

/// Refuses our trials of several models, whose people would be pooled.
void refuse_several_models(const DataFile& file);

} // namespace cogspan
