#pragma once

#include "support/version.hpp"

#include <nlohmann/json.hpp>

namespace cogspan {

/// JSON that we write. Json reads it.
using JsonRecord = nlohmann::ordered_json;

/// On one line, unless there is an `indent`. What is not UTF-8, as a path need not be, is replaced.
inline std::string json_text(const JsonRecord& record, int indent = -1) {
    return record.dump(indent, ' ', false, JsonRecord::error_handler_t::replace);
}

/// The text of a result such as run.json: its format, our version, and then these members.
inline std::string record_text(const JsonRecord& members) {
    JsonRecord record{{"format", 1}, {"version", version()}};
    record.update(members);
    return json_text(record, 2) + '\n';
}

} // namespace cogspan
