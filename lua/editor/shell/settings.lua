-- The user's editor settings, which plugins declare and one file keeps for every project.

local SettingsEditor = require("editor.shell.settings_editor")
local base = require("engine.core.schema.base")
local commands = require("editor.document.commands")
local events = require("editor.shell.events")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local log = require("engine.core.log")
local registry = require("editor.core.registries").settings
local suggest = require("engine.core.suggest")
local user_settings = require("engine.core.user_settings")

---@class editor.SettingDescription
---@field id string
---@field field engine.Field
---@field section? string Its page in the settings window.

local settings = {}

local FORMAT = formats.define({ name = "settings" })

--- The shell's own, which the launcher needs before there are plugins.
---@type editor.SettingDescription[]
local built_in = {}

--- What the file holds, by id, whether or not any plugin declares it.
---@type table<string, any>
local stored = {}

--- Values as scripts see them, decoded when first asked for.
---@type table<editor.SettingDescription, any>
local decoded = {}

--- The ids set since the file was last written.
---@type table<string, true>
local unsaved = {}

--- The last failure that was logged, so that each is logged once.
---@type string?
local reported

settings.path = user_settings.path

--- The file's data; nil if it is there but cannot be read.
---@return table?
local function read()
  local path = settings.path()
  if not files.kind(path) then
    return {}
  end
  local data, problem = FORMAT:read("", path)
  if not data and problem ~= reported then
    reported = problem
    log.warning(problem .. "; changed settings are not saved until it is mended or deleted")
  end
  return data
end

function settings.load()
  decoded, unsaved, reported = {}, {}, nil
  stored = read() or {}
end

--- Writes what was set over what the file holds now, as another editor may have changed that.
function settings.save()
  local changed = unsaved
  unsaved = {}
  local data = next(changed) and read()
  if not data then
    return
  end
  for id in pairs(changed) do
    data[id] = stored[id]
  end
  local ok, problem = FORMAT:write("", settings.path(), data)
  if not ok and problem ~= reported then
    reported = problem
    log.warning(problem --[[@as string]])
  end
end

---@param description editor.SettingDescription
function settings.built_in(description)
  description.field = base.named(description.field, description.id:match("[^.]*$"))
  built_in[#built_in + 1], built_in[description.id] = description, description
end

--- Every declared setting, in the order declared.
---@return editor.SettingDescription[]
function settings.list()
  local all = { unpack(built_in) }
  for _, each in ipairs(registry.items) do
    all[#all + 1] = each
  end
  return all
end

---@param id string
---@return editor.SettingDescription
local function declared(id)
  local setting = built_in[id] or registry:find("id", id)
  if not setting then
    local ids = {}
    for _, each in ipairs(settings.list()) do
      ids[each.id] = true
    end
    error(("there is no setting '%s'%s"):format(tostring(id), suggest(id, ids)), 0)
  end
  return setting
end

--- A stored value that does not fit the field reads as the default, and stays in the file.
---@param id string
---@return any
function settings.get(id)
  local setting = declared(id)
  if decoded[setting] == nil then
    local value, problem
    if stored[id] ~= nil then
      value, problem = setting.field:decode(stored[id])
    end
    if problem then
      log.warning(("%s: '%s' %s"):format(settings.path(), id, problem))
    end
    if value == nil then
      value = setting.field:initial()
    end
    decoded[setting] = value
  end
  return decoded[setting]
end

--- Raises if the value does not fit the setting's field.
---@param id string
---@param value any
function settings.set(id, value)
  local setting = declared(id)
  local field = setting.field
  local checked, problem = field:check(value)
  if problem then
    error(("the setting '%s' %s"):format(id, problem), 0)
  end

  local encoded = field:encode(checked)
  if json.equal(encoded, field:encode(field:initial())) then
    encoded = nil
  end
  if not json.equal(encoded, stored[id]) then
    stored[id], decoded[setting], unsaved[id] = encoded, checked, true
    events.emit("setting", id, checked)
  end
end

--- Makes an editor of the settings, with an undo history of its own.
---@return editor.SettingsEditor
function settings.editor()
  -- The stored forms that an open transaction has set, which take effect when it ends.
  local draft = {}
  local made = SettingsEditor.new({
    field = function(id)
      return declared(id).field
    end,
    get = function(id)
      if draft[id] ~= nil then
        return (declared(id).field:decode(draft[id]))
      end
      return settings.get(id)
    end,
    set = function(editor, id, value)
      local field = declared(id).field
      draft[id] = field:encode(editor:get(id))
      editor:_record(assert(commands.put(draft, { id }, field:encode(value), 0)))
      draft[id] = field:encode(value)
    end,
    begin = SettingsEditor._begin,
  })

  function made._apply(_, step, forwards)
    for command in commands.each(step.changes, forwards) do
      commands.apply(draft, command)
    end
  end
  function made._seal(_, changes)
    return commands.compact(changes)
  end
  function made._settle(_, step)
    for id, encoded in pairs(step and draft or {}) do
      draft[id] = nil
      settings.set(id, (declared(id).field:decode(encoded)))
    end
  end
  return made
end

return settings
