-- `lluna run`: plays a project.

return require("engine.runtime.command_line").run
