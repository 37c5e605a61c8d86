-- Plain text, such as dialogue or a level map. Its `text` is the same however it was saved.

local BYTE_ORDER_MARK = "^\239\187\191"

---@class engine.TextKind: engine.AssetKind
local text = { name = "text", extensions = { "txt", "csv", "json", "md" } }

---@param load engine.AssetLoad
---@return table? members
---@return string? problem
function text.load(load)
  local contents, problem = load:read()
  return contents and { text = contents:gsub(BYTE_ORDER_MARK, ""):gsub("\r\n", "\n") }, problem
end

---@return table members
function text.placeholder()
  return { text = "" }
end

return text
