#include "lab/experiment/tasks.hpp"

#include "lab/tasks/serial_recall/serial_recall.hpp"
#include "lab/tasks/trials/trials.hpp"
#include "support/ranges.hpp"

#include <map>
#include <stdexcept>

namespace cogspan {

std::vector<TaskDeclaration> all_tasks() { return {serial_recall_task(), trials_task()}; }

std::vector<TaskData> data_of_all_tasks() {
    std::vector<TaskData> data = collect(all_tasks(), &TaskDeclaration::data);
    std::map<std::string_view, const Measure*> by_name;
    for (const TaskData& task : data)
        for (const Measure* measure : task.measures)
            if (by_name.try_emplace(measure->name, measure).first->second != measure)
                throw std::logic_error("two tasks declare " + std::string(measure->name) + "; share one");
    return data;
}

} // namespace cogspan
