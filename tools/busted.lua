-- Runs busted inside the Lluna host, where the native layer is: build/lluna --lua tools/busted.lua

-- Busted raises nil when a spec has failed.
local ok, problem = pcall(require("busted.runner"), { standalone = false })
if not ok and problem then
  error(problem, 0)
end
return ok and 0 or 1
