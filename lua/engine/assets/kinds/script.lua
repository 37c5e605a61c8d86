-- Scripts. engine.runtime.scripts runs them.

---@type engine.AssetKind
return { name = "script", extensions = { "lua" }, text = true, language = "lua", module = true }
