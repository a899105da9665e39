#include "module_kit/stages.hpp"

#include "kernel/archive.hpp"
#include "kernel/names.hpp"

namespace cogspan {

Stages::Stages(Names& names)
    : none_(names.symbol("none")), preparation_query_(names.symbol("preparation")),
      processor_query_(names.symbol("processor")), execution_query_(names.symbol("execution")),
      last_command_query_(names.symbol("last-command")) {}

bool Stages::query(Symbol name, Value value) const {
    if (name == last_command_query_) return value == last_command_;
    const bool is_busy = name == preparation_query_ ? preparation
                         : name == processor_query_ ? processor
                         : name == execution_query_ ? execution
                                                    : busy();
    return value == (is_busy ? symbols::busy : symbols::free);
}

void Stages::note(const Request& request, Value implied) {
    if (is_clear(request))
        last_command_ = symbols::clear;
    else if (const Value command = request[symbols::cmd])
        last_command_ = command;
    else if (implied)
        last_command_ = implied;
}

void Stages::finish_clearing() {
    preparation = processor = false;
    last_command_ = none_;
}

void Stages::reset() {
    finish_clearing();
    execution = false;
}

void Stages::serialize(Archive& archive) {
    archive("preparation", preparation);
    archive("processor", processor);
    archive("execution", execution);
    archive("last_command", last_command_);
}

std::vector<QueryDeclaration> stage_queries() {
    const std::vector<std::string> states{"free", "busy"};
    return {{"modality", states},
            {"preparation", states},
            {"processor", states},
            {"execution", states},
            {"last-command", {}}};
}

bool is_clear(const Request& request) {
    return request.tests.size() == 1 && (request[symbols::clear] || request[symbols::cmd] == symbols::clear);
}

} // namespace cogspan
