-- The actions and axes that a new project starts with, as keys of project.json.

return {
  actions = {
    jump = { "space", "gamepad_a" },
    move_left = { "a", "left", "gamepad_left_stick_left", "gamepad_dpad_left" },
    move_right = { "d", "right", "gamepad_left_stick_right", "gamepad_dpad_right" },
    move_forward = { "w", "up", "gamepad_left_stick_up", "gamepad_dpad_up" },
    move_back = { "s", "down", "gamepad_left_stick_down", "gamepad_dpad_down" },
  },
  axes = {
    move_x = { negative = "move_left", positive = "move_right" },
    move_y = { negative = "move_back", positive = "move_forward" },
  },
}
