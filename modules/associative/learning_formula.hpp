#pragma once

#include "associative/sources.hpp"
#include "kernel/model.hpp"

namespace cogspan {

/// How a request went.
struct RequestCourse {
    BufferId buffer = 0;
    Time duration = 0;
    float mismatch = 0; ///< the result's term of partial matching, in a retrieval
};

/// One link's part in a request.
struct LinkCourse {
    const RequestCourse& request;
    const Source& source;
    const Source& target;
    double sign; ///< 1 for a before source and -1 for an after source
};

/// A parameter of the Hebbian rule that is a number, or a formula in what is known of a request or a link.
class LearningFormula {
public:
    static ParameterDeclaration of_request(ParameterDeclaration parameter);
    static ParameterDeclaration of_link(ParameterDeclaration parameter);

    LearningFormula(Simulation& simulation, const ParameterDeclaration& parameter);
    void configure();

    /// Empty where a formula gives nil.
    std::optional<double> operator()(const auto& course) {
        return formula_ == nullptr ? constant_ : evaluate_for(course);
    }
    bool is(double number) const { return formula_ == nullptr && constant_ == number; }
    /// Throws InputError if the formula is being evaluated, since it must leave the buffers alone.
    void require_idle() const;

private:
    Value value_of(const Source& source) const;
    std::optional<double> evaluate_for(const RequestCourse& request);
    std::optional<double> evaluate_for(const LinkCourse& link);
    std::optional<double> checked(Value value, const LinkCourse* link) const {
        if (!value) return {};
        if (!value.is_number() || !range_.contains(value.number())) refuse(value, link);
        return value.number();
    }
    [[noreturn]] void refuse(Value value, const LinkCourse* link) const;

    Simulation& simulation_;
    const Memory& memory_;
    std::string parameter_;
    const Formula* formula_ = nullptr;
    double constant_ = 0;
    Range range_;
    std::vector<Symbol> buffer_names_;
    bool evaluating_ = false;
};

} // namespace cogspan
