-- Where the user's own settings are, which hold for every project.

local uv = require("luv")

local user_settings = {}

---@return string
function user_settings.path()
  local home = (os.getenv("XDG_CONFIG_HOME") or ""):match("^/.*") or uv.os_homedir() .. "/.config"
  return home .. "/lluna/settings.json"
end

return user_settings
