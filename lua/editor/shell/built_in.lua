-- The plugins in editor/plugins, in the order that they start: each one's module, and its name.

return {
  { "file", "Files and quitting", required = true },
  { "edit", "Edit commands" },
  { "clipboard", "Clipboard" },
  { "create", "Create menu" },
  { "scene_view", "Scene view" },
  { "game_view", "Game view and Play" },
  { "keep_changes", "Keeping Play changes" },
  { "hierarchy", "Hierarchy" },
  { "fields", "Field editors" },
  { "inspector", "Inspector" },
  { "explorer", "Assets" },
  { "console", "Console" },
  { "script", "Script editor and debugger" },
  { "profiler", "Profiler" },
  { "git", "Git's merge driver" },
  { "safety", "Recovery and outside changes" },
  { "history", "History" },
  { "view", "Command palette and view" },
  { "settings", "Settings windows" },
  { "manager", "Plugin manager", required = true },
}
