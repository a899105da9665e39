"""Shows each letter until the model types it. Run it as: python3 -m cogspan.actr typing_task.py"""

from pathlib import Path

import actr

actr.load_act_r_model(str(Path(__file__).with_name("typing-model.lisp")))
presses: list[tuple[str, int]] = []


def key_pressed(model: str, key: str) -> None:
    presses.append((key, actr.get_time()))
    actr.clear_exp_window()


actr.add_command("typing-key", key_pressed)
actr.monitor_command("output-key", "typing-key")
actr.set_parameter_value(":seed", [3, 0])

for letter in actr.permute_list(["f", "j", "t"]):
    actr.reset()
    window = actr.open_exp_window("Typing", visible=False)
    actr.install_device(window)
    actr.add_text_to_exp_window(window, letter, x=125, y=150)
    actr.run(5)

for key, time in presses:
    print(key, time)
