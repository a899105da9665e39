"""Loading, running and scheduling. docs/look-up/commands.md says what each command does."""

# The core cannot say which type each command gives, so these signatures do.
# mypy: warn-return-any=False

from __future__ import annotations

import os
from typing import Any

from .._common import Path
from ._connection import Items, call_command, current_connection


def load_act_r_model(path: Path) -> bool | None:
    return call_command("load-act-r-model", os.fspath(path))


def load_act_r_code(path: Path) -> bool | None:
    return call_command("load-act-r-code", os.fspath(path))


def reload(compile: bool = False) -> bool | str:
    return call_command("reload", compile)


def reset() -> bool:
    return call_command("reset")


def run(time: float, real_time: float = False) -> list[Any]:
    return current_connection.evaluate("run", time, real_time)


def run_full_time(time: float, real_time: float = False) -> list[Any]:
    return current_connection.evaluate("run-full-time", time, real_time)


def run_until_time(time: float, real_time: float = False) -> list[Any]:
    return current_connection.evaluate("run-until-time", time, real_time)


def run_n_events(event_count: int, real_time: float = False) -> list[Any]:
    return current_connection.evaluate("run-n-events", event_count, real_time)


def run_until_condition(condition: str, real_time: float = False) -> list[Any]:
    return current_connection.evaluate("run-until-condition", condition, real_time)


def running() -> bool | None:
    return call_command("act-r-running-p")


def current_model() -> str | None:
    return call_command("current-model")


def mp_models() -> list[str] | None:
    return call_command("mp-models")


def get_time(model_time: bool = True) -> int:
    return call_command("get-time", model_time)


def mp_time() -> float:
    return call_command("mp-time")


def mp_time_ms() -> int:
    return call_command("mp-time-ms")


def schedule_event(
    time: float,
    action: str | None,
    params: Items | None = None,
    module: str = ":NONE",
    priority: int | str = 0,
    maintenance: bool = False,
    destination: str | None = None,
    details: str | None = None,
    output: object = True,
    time_in_ms: bool = False,
    precondition: str | None = None,
) -> int | None:
    return call_command(
        "schedule-event",
        time,
        action,
        params=params,
        module=module,
        priority=priority,
        maintenance=maintenance,
        destination=destination,
        details=details,
        output=output,
        time_in_ms=time_in_ms,
        precondition=precondition,
    )


def schedule_event_relative(
    time_delay: float,
    action: str | None,
    params: Items | None = None,
    module: str = ":NONE",
    priority: int | str = 0,
    maintenance: bool = False,
    destination: str | None = None,
    details: str | None = None,
    output: object = True,
    time_in_ms: bool = False,
    precondition: str | None = None,
) -> int | None:
    return call_command(
        "schedule-event-relative",
        time_delay,
        action,
        params=params,
        module=module,
        priority=priority,
        maintenance=maintenance,
        destination=destination,
        details=details,
        output=output,
        time_in_ms=time_in_ms,
        precondition=precondition,
    )


def schedule_event_now(
    action: str | None,
    params: Items | None = None,
    module: str = ":NONE",
    priority: int | str = 0,
    maintenance: bool = False,
    destination: str | None = None,
    details: str | None = None,
    output: object = True,
    precondition: str | None = None,
) -> int | None:
    return call_command(
        "schedule-event-now",
        action,
        params=params,
        module=module,
        priority=priority,
        maintenance=maintenance,
        destination=destination,
        details=details,
        output=output,
        precondition=precondition,
    )


def schedule_simple_event(
    time: float,
    action: str | None,
    params: Items | None = None,
    module: str = "NONE",
    priority: int | str = 0,
    maintenance: bool = False,
) -> int | None:
    return call_command(
        "schedule-event",
        time,
        action,
        params=params,
        module=module,
        priority=priority,
        maintenance=maintenance,
    )


def schedule_simple_event_relative(
    time_delay: float,
    action: str | None,
    params: Items | None = None,
    module: str = "NONE",
    priority: int | str = 0,
    maintenance: bool = False,
) -> int | None:
    return call_command(
        "schedule-event-relative",
        time_delay,
        action,
        params=params,
        module=module,
        priority=priority,
        maintenance=maintenance,
    )


def schedule_simple_event_now(
    action: str | None,
    params: Items | None = None,
    module: str = "NONE",
    priority: int | str = 0,
    maintenance: bool = False,
) -> int | None:
    return call_command(
        "schedule-event-now",
        action,
        params=params,
        module=module,
        priority=priority,
        maintenance=maintenance,
    )


def schedule_break_relative(
    time_delay: float, time_in_ms: bool = False, priority: int | str = ":max", details: str | None = None
) -> int | None:
    return call_command(
        "schedule-break-relative",
        time_delay,
        time_in_ms=time_in_ms,
        priority=priority,
        details=details,
    )


def mp_show_queue(indicate_traced: bool = False) -> int:
    return call_command("mp-show-queue", indicate_traced)


def get_parameter_value(param: str) -> Any:
    return call_command("get-parameter-value", param)


def set_parameter_value(param: str, value: object) -> Any:
    return call_command("set-parameter-value", param, value)


def random(value: float) -> Any:
    return call_command("act-r-random", value)


def correlation(results: object, data: object, output: bool = True) -> float:
    return call_command("correlation", results, data, output)


def mean_deviation(results: object, data: object, output: bool = True) -> float:
    return call_command("mean-deviation", results, data, output)


def model_output(output_string: str) -> None:
    call_command("model-output", output_string)


def command_output(string: str) -> None:
    call_command("command-output", string)


def act_r_output(output: str) -> None:
    call_command("act-r-output", output)


def print_warning(warning: str) -> None:
    call_command("print-warning", warning)


def record_history(*params: str) -> bool:
    return call_command("record-history", *params)


def stop_recording_history(*params: str) -> bool:
    return call_command("stop-recording-history", *params)


def process_history_data(
    processor: str,
    file: bool = False,
    data_params: Items | None = None,
    processor_params: Items | None = None,
) -> str:
    return call_command("process-history-data", processor, file, data_params, processor_params)


def predict_bold_response(
    start: float | None = None, end: float | None = None, output: bool | None = None
) -> Any:
    return call_command("predict-bold-response", start, end, output is not False)
