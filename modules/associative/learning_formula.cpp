#include "associative/learning_formula.hpp"

#include "declarative/declarative.hpp"
#include "procedural/evaluator.hpp"
#include "support/temporarily.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace cogspan {
namespace {

Value seconds_taken(const RequestCourse& request) {
    return Value::real(static_cast<float>(to_seconds(request.duration)));
}

} // namespace

ParameterDeclaration LearningFormula::of_request(ParameterDeclaration parameter) {
    parameter.variables = {"request", "time", "mismatch"};
    return parameter;
}

ParameterDeclaration LearningFormula::of_link(ParameterDeclaration parameter) {
    parameter.variables = {"request", "time", "mismatch", "buffer", "slot", "source", "target", "sign"};
    return parameter;
}

LearningFormula::LearningFormula(Simulation& simulation, const ParameterDeclaration& parameter)
    : simulation_(simulation), memory_(simulation.module<Declarative>().memory()), parameter_(parameter.name),
      range_(parameter.range) {
    for (const BufferInfo& buffer : simulation.model().buffers)
        buffer_names_.push_back(simulation.names().symbol(buffer.name()));
}

void LearningFormula::configure() {
    formula_ = simulation_.definitions().find_formula(parameter_);
    constant_ = simulation_.parameters().optional_number(parameter_).value_or(0);
}

/// A word is a string again, as it was in its slot.
Value LearningFormula::value_of(const Source& source) const {
    if (memory_.find(source.chunk)) return source.chunk;
    const std::string_view name = simulation_.names().text(source.chunk);
    if (name.size() < 2 || name.front() != '"' || simulation_.find_chunk(source.chunk)) return source.chunk;
    return simulation_.names().string(lower_case(name.substr(1, name.size() - 2)));
}

std::optional<double> LearningFormula::evaluate_for(const RequestCourse& request) {
    const Temporarily evaluating(evaluating_, true);
    const Value value = evaluate(
        *formula_, {buffer_names_[request.buffer], seconds_taken(request), Value::real(request.mismatch)},
        simulation_);
    return checked(value, nullptr);
}

std::optional<double> LearningFormula::evaluate_for(const LinkCourse& link) {
    const Temporarily evaluating(evaluating_, true);
    const auto& [request, source, target, sign] = link;
    const Value value = evaluate(*formula_,
                                 {buffer_names_[request.buffer], seconds_taken(request),
                                  Value::real(request.mismatch), buffer_names_[source.buffer], source.slot,
                                  value_of(source), target.chunk, Value::integer(sign > 0 ? 1 : -1)},
                                 simulation_);
    return checked(value, &link);
}

void LearningFormula::refuse(Value value, const LinkCourse* link) const {
    const Names& names = simulation_.names();
    const std::string which = link == nullptr
                                  ? ""
                                  : fmt::format(" for the link from {} to {}", names.text(link->source.chunk),
                                                names.text(link->target.chunk));
    throw formula_error(*formula_, simulation_.model(),
                        fmt::format("at {:.3f} s it gave {}{}, and it must give {}, or nil",
                                    to_seconds(simulation_.now()), names.print(value), which,
                                    ParameterDeclaration{.range = range_}.expectation()));
}

void LearningFormula::require_idle() const {
    if (evaluating_) throw formula_error(*formula_, simulation_.model(), "it may not change a buffer");
}

} // namespace cogspan
