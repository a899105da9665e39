#pragma once

#include "kernel/declaration.hpp"
#include "kernel/module.hpp"

#include <string>
#include <vector>

namespace cogspan {

/// Which of a perceptual or motor module's three stages are busy.
class Stages {
public:
    explicit Stages(Names& names);

    bool preparation = false;
    bool processor = false;
    bool execution = false;

    bool busy() const { return preparation || processor || execution; }
    /// Answers one of stage_queries().
    bool query(Symbol name, Value value) const;
    /// Records a request for the `last-command` query. `implied` stands for one that names no command.
    void note(const Request& request, Value implied = {});
    /// A `clear` request keeps preparation busy for a time, and then calls this.
    void finish_clearing();
    void reset();
    void serialize(Archive& archive);

private:
    Value last_command_;
    Symbol none_, preparation_query_, processor_query_, execution_query_, last_command_query_;
};

/// modality, preparation, processor, execution and last-command.
std::vector<QueryDeclaration> stage_queries();

/// `cmd clear` or `isa clear`, and nothing else.
bool is_clear(const Request& request);

} // namespace cogspan
