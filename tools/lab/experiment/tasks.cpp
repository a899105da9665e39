#include "lab/experiment/tasks.hpp"

#include "lab/tasks/serial_recall/serial_recall.hpp"
#include "lab/tasks/trials/trials.hpp"

namespace cogspan {

std::vector<TaskDeclaration> all_tasks() { return {serial_recall_task(), trials_task()}; }

std::vector<TaskData> data_of_all_tasks() {
    std::vector<TaskData> data;
    for (TaskDeclaration& task : all_tasks()) data.push_back(std::move(task.data));
    return data;
}

} // namespace cogspan
