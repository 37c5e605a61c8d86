-- Defines every component of the UI.

for _, name in ipairs({
  "canvas",
  "rect_transform",
  "layout",
  "image",
  "text",
  "button",
  "toggle",
  "slider",
  "dropdown",
  "text_input",
  "scroll_view",
}) do
  require("engine.features.ui.elements." .. name)
end
