-- Plain text, such as dialogue or a level map. Its `text` is the same however it was saved.

local plain_text = require("engine.core.plain_text")

---@class engine.TextKind: engine.AssetKind
local text = { name = "text", extensions = { "txt", "csv", "json", "md" }, text = true }

---@param load engine.AssetLoad
---@return table? members
---@return string? problem
function text.load(load)
  local contents, problem = load:read()
  problem = problem or plain_text.encoding_problem(assert(contents), load.entry.path)
  return contents and not problem and { text = plain_text.normalize(contents) } or nil, problem
end

---@return table members
function text.placeholder()
  return { text = "" }
end

return text
